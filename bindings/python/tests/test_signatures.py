"""The generated signatures, results and enumerations agree with the library's tables."""

import importlib.metadata
import inspect
import typing

import pytest

import volley
from rows import DESCRIBED, KERNELS
from volley._tables import INPUTS, OUTPUTS

CALL_OPTIONS = {"targets", "dtype", "outputs", "out", "threads", "isa"}


def test_every_kernel_of_the_library_is_covered():
    assert set(INPUTS) == {*KERNELS, "target_set"}


@pytest.mark.parametrize("kernel", INPUTS)
def test_keywords_and_defaults_are_those_of_the_table(kernel):
    function = volley.TargetSet if kernel == "target_set" else getattr(volley, kernel)
    described = DESCRIBED[kernel]
    parameters = inspect.signature(function).parameters
    assert [name for name in parameters if name not in CALL_OPTIONS] == list(INPUTS[kernel])
    for name, field in INPUTS[kernel].items():
        assert parameters[name].kind is inspect.Parameter.KEYWORD_ONLY
        if field.required:
            assert parameters[name].default is inspect.Parameter.empty, name
        elif described.minds_omission(described.inputs[described.position(name)]):
            assert parameters[name].default is None
        else:
            assert parameters[name].default == field.default, name


@pytest.mark.parametrize("kernel", KERNELS)
def test_results_declare_and_document_every_output(kernel):
    function = getattr(volley, kernel)
    declared = typing.get_type_hints(inspect.signature(function).return_annotation)
    assert set(declared) == set(OUTPUTS[kernel])
    for name in declared:
        assert f"`{name}`" in function.__doc__


def test_enumerations_have_the_librarys_words():
    for fields in (*INPUTS.values(), *OUTPUTS.values()):
        for field in fields.values():
            if field.words:
                members = getattr(volley, field.name.title())
                assert [(each.value, each.name) for each in members] == list(enumerate(field.words))


def test_the_distribution_has_the_librarys_version_its_types_and_its_licences():
    distribution = importlib.metadata.distribution("volley-kernels")
    assert distribution.version == volley.__version__
    assert {"py.typed", "LICENSE", "NOTICE"} <= {file.name for file in distribution.files}
