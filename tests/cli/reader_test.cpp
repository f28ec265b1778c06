// The reader's parts, each by itself.
#include <gtest/gtest.h>

#include <cmath>
#include <limits>

#include "cli/console/message.hpp"
#include "cli/csv/header.hpp"
#include "cli/csv/names.hpp"
#include "cli/input/values.hpp"
#include "tests/cli/memory_streams.hpp"

namespace volley::cli {
namespace {

using namespace std::string_view_literals;

constexpr double infinity = std::numeric_limits<double>::infinity();

/// "1:a|b 2:c" for each record's line and cells, then any fault as "!line.column cause".
std::string records_of(std::string_view bytes, std::size_t piece, char separator) {
  MemorySource source(bytes, piece);
  RecordReader reader(source);
  std::vector<std::string> records;
  try {
    while (const Record* record = reader.next(separator)) {
      std::string text = concat(record->line, ":");
      for (const std::string_view cell : record->cells) text += concat(cell, "|");
      text.pop_back();
      records.push_back(text);
    }
  } catch (const BadCell& bad) {
    records.push_back(concat("!", bad.place.line, ".", bad.place.column + 1, " ", bad.cause));
  }
  return join(records, " ");
}

void expect_records(std::string_view bytes, std::string_view expected, char separator = ',') {
  for (std::size_t piece = 1; piece <= bytes.size(); ++piece) {
    ASSERT_EQ(records_of(bytes, piece, separator), expected) << "in pieces of " << piece;
  }
}

TEST(CliRecords, EndLinesInAnyWay) {
  expect_records("a,b\nc\r\nd\re\n\n\r\nf", "1:a|b 2:c 3:d 4:e 5: 6: 7:f");
  expect_records("a,\r\n", "1:a|");
  EXPECT_EQ(records_of("", 1, ','), "");
}

TEST(CliRecords, KeepSeparatorsAndLineBreaksInQuotes) {
  expect_records("\"a,b\",\"c\r\nd\ne\"\r\n\"f\"\"\",\"\"\n", "1:a,b|c\r\nd\ne 4:f\"\"|");
}

TEST(CliRecords, DropPadding) {
  expect_records("  a\t, \" b \" ,c d ", "1:a|b|c d");
  expect_records(" a \t\t \"b\" \t", "1:a||b|", '\t');
}

TEST(CliRecords, TakeStrayQuotesWithinALineAsText) {
  expect_records("5\" gun,\"Big\" Bertha,1\n2", "1:5\" gun|\"Big\" Bertha|1 2:2");
}

TEST(CliRecords, RefuseAQuoteThatWouldSwallowRows) {
  expect_records("a\nb,\"c\nd\n", "1:a !2.2 a quote is never closed");
  expect_records("\"a,1\n\"b\",2\n",
                 "!1.1 a quote is not closed on this line, and text follows the next one");
}

TEST(CliRecords, StopAtTheLimit) {
  const std::string longest(max_record_bytes, 'a');
  for (const std::size_t piece : {std::size_t{50'001}, max_record_bytes}) {
    EXPECT_TRUE(records_of(longest + "\r\nb", piece, ',') == concat("1:", longest, " 2:b"));
    EXPECT_EQ(records_of(concat("b\n,", longest), piece, ','),
              "1:b !2.2 the line is longer than the limit of 1 MiB");
    EXPECT_EQ(records_of(concat("\"\n", longest, "\""), piece, ','),
              "!1.1 a quote is not closed within the limit of 1 MiB");
  }
}

TEST(CliDecoder, DropsAByteOrderMark) { expect_records("\xEF\xBB\xBFx,y", "1:x|y"); }

TEST(CliDecoder, PassesOtherCodePages) { expect_records("caf\xE9,1", "1:caf\xE9|1"); }

TEST(CliDecoder, ConvertsUtf16) {
  // x, e acute, the minus sign and a volleyball: one to four bytes in UTF-8.
  const auto expected = "1:x\xC3\xA9\xE2\x88\x92\xF0\x9F\x8F\x90";
  expect_records("\xFF\xFEx\0\xE9\0\x12\x22\x3C\xD8\xD0\xDF"sv, expected);
  expect_records("\xFE\xFF\0x\0\xE9\x22\x12\xD8\x3C\xDF\xD0"sv, expected);
  expect_records("x\0,\0y\0"sv, "1:x|y");
  expect_records("\0x\0,\0y"sv, "1:x|y");
  expect_records("x\0\x3C\xD8y\0"sv, "1:x\xEF\xBF\xBDy");
}

TEST(CliDecoder, RefusesHalfACharacter) {
  expect_records("x\0\n\0y\0z"sv, "1:x !2.1 the file ends in the middle of a UTF-16 character");
}

TEST(CliNames, IgnoreCaseAndWordBreaks) {
  for (const char* name : {"max_time", "MAX TIME", "maxTime", "Max-Time", "max.time", "# max_time",
                           "max\xC2\xA0time", "\xEF\xBB\xBFmax_time", "max\ntime"}) {
    EXPECT_EQ(name_key(name), "maxtime") << name;
  }
}

TEST(CliNames, TellSlipsFromOtherWords) {
  for (const char* key : {"barel", "barrell", "barrle", "berrel"}) {
    EXPECT_TRUE(is_misspelling(key, "barrel")) << key;
  }
  EXPECT_TRUE(is_misspelling("c5", "c4"));
  EXPECT_FALSE(is_misspelling("id", "c4"));
  EXPECT_FALSE(is_misspelling("name", "time"));
  EXPECT_TRUE(is_variation("targetvelx", "targetvelocityx"));
  EXPECT_TRUE(is_variation("delay(ms)", "delay"));
  EXPECT_FALSE(is_variation("targetname", "targetvelocityx"));
}

Header header_of(std::string_view text) {
  MemorySource source(text);
  RecordReader reader(source);
  return find_header(reader, {.known = {"a", "b", "c"}, .required = {"a", "b"}});
}

TEST(CliHeader, IsTheFirstLineWithTheRequiredNames) {
  const Header header = header_of("\"Shots, day 2\n\nc;5\nnote, if any;B;\"x\"\"y\";A\n1;2;3;4");
  EXPECT_EQ(header.names, (std::vector<std::string>{"note, if any", "B", "x\"y", "A"}));
  EXPECT_EQ(header.separator, ';');
  EXPECT_EQ(header.line, 4U);
  EXPECT_EQ(header.lines_above, 2U);
}

TEST(CliHeader, IsElseTheClosestLine) {
  EXPECT_EQ(header_of("one, two, three, four\na\tc\n1\t2\n").line, 2U);
  EXPECT_EQ(header_of("title\nx,y\n1,2\n").line, 2U);
}

/// The numbers of a file, in order.
std::vector<double> numbers(std::initializer_list<const char*> cells, char separator = ',',
                            DecimalMark declared = DecimalMark::automatic) {
  NumberReader reader(declared, separator);
  std::vector<double> values;
  for (const char* cell : cells) {
    values.push_back(reader.read(cell, Precision::f64, {values.size() + 1, 0}).value());
  }
  reader.expect_no_doubt();
  return values;
}

/// The line that is refused, or 0.
std::size_t refused_line(std::initializer_list<const char*> cells, char separator,
                         DecimalMark declared = DecimalMark::automatic) {
  try {
    numbers(cells, separator, declared);
    return 0;
  } catch (const BadCell& bad) {
    return bad.place.line;
  }
}

using Values = std::vector<double>;

TEST(CliNumbers, AreReadAsProgramsPrintThem) {
  EXPECT_EQ(numbers({"12", "+12", "-.5", "5.", "1.5E+3", "1e-2", "\u22127"}),
            (Values{12, 12, -0.5, 5, 1500, 0.01, -7}));
  EXPECT_EQ(numbers({"inf", "+Inf", "-Infinity", "\xE2\x88\x9E", "1e999", "1e-999", "5e-324"}),
            (Values{infinity, infinity, -infinity, infinity, infinity, 0, 5e-324}));
  EXPECT_TRUE(std::signbit(numbers({"-0.0"})[0]));
}

TEST(CliNumbers, AreWholeCells) {
  for (const char* cell : {"", "-", "1e", "12 m", "1 2", "--1", "+-1", "1.2.3", "1,23.4", "0x10",
                           "1.5f", "50%", "(6)", "12,34,56", "1,234.567,8"}) {
    EXPECT_FALSE(NumberReader(DecimalMark::automatic).read(cell, Precision::f64, {})) << cell;
  }
}

TEST(CliNumbers, AreRoundedToFloatOnce) {
  // Just above halfway between two floats. As a double it is halfway, and then rounds down to 1.
  for (const char* cell : {"1.00000005960464477539062501", "1,00000005960464477539062501"}) {
    NumberReader reader(DecimalMark::automatic);
    for (const char* path : {"first with a fraction", "with the mark known"}) {
      EXPECT_EQ(reader.read(cell, Precision::f32, {}), std::nextafter(1.0F, 2.0F)) << path;
    }
  }
}

TEST(CliNumbers, TakeTheUsualMarkOnTrust) {
  EXPECT_EQ(numbers({"1.234"}, ','), Values{1.234});
  EXPECT_EQ(numbers({"1.234"}, '\t'), Values{1.234});
  EXPECT_EQ(numbers({"1,234", "-2,5e1"}, ';'), (Values{1.234, -25}));
}

TEST(CliNumbers, TakeTheOtherMarkOnceANumberShowsIt) {
  EXPECT_EQ(numbers({"1,234", "7", "0,500"}, '\t'), (Values{1.234, 7, 0.5}));
  EXPECT_EQ(numbers({"12,5", "1,234"}, ','), (Values{12.5, 1.234}));
  EXPECT_EQ(numbers({"9.810", "1.5"}, ';'), (Values{9.81, 1.5}));
}

TEST(CliNumbers, MayGroupThousandsWhereThatIsClear) {
  EXPECT_EQ(numbers({"1,234.5", "-1,234,567", "1'234.5"}), (Values{1234.5, -1234567, 1234.5}));
  EXPECT_EQ(numbers({"1.234,5", "12\u00A0345"}, ';'), (Values{1234.5, 12345}));
  EXPECT_EQ(numbers({"1,234", "1.234"}, '\t', DecimalMark::point), (Values{1234, 1.234}));
  EXPECT_EQ(numbers({"1,234", "1.234"}, '\t', DecimalMark::comma), (Values{1.234, 1234}));
}

TEST(CliNumbers, AreRefusedWhereItIsNot) {
  EXPECT_EQ(refused_line({"7", "1,234", "5,678"}, ','), 2U);
  EXPECT_EQ(refused_line({"1,234", "0.5"}, '\t'), 1U);
  EXPECT_EQ(refused_line({"0.5", "1,234"}, ','), 2U);
  EXPECT_EQ(refused_line({"10.000"}, ';'), 1U);
  EXPECT_EQ(refused_line({"0,5", "0.5"}, ';'), 2U);
  EXPECT_EQ(refused_line({"0,5"}, ';', DecimalMark::point), 1U);
}

TEST(CliValues, FitTheirField) {
  const schema::Field real{};
  const schema::Field index{.element = schema::Element::i32};
  const schema::Field mask{.element = schema::Element::u32};
  const schema::Field arc{.element = schema::Element::u8, .words = schema::arc_words};
  const struct {
    const char* cell;
    const schema::Field& field;
    Value expected;
  } cases[] = {
      {"3e38", real, {3e38F}},
      {"4e38", real, {0, Flaw::too_large}},
      {"inf", real, {infinity}},
      {"", real, {0, Flaw::missing}},
      {"NULL", real, {0, Flaw::missing}},
      {"NA", real, {0, Flaw::missing}},
      {"#N/A", real, {0, Flaw::missing}},
      {"#DIV/0!", real, {0, Flaw::missing}},
      {"16777217", index, {16777217}},
      {"12.0", index, {12}},
      {"1.5", index, {0, Flaw::not_whole}},
      {"2147483648", index, {0, Flaw::too_large}},
      {"nan", index, {0, Flaw::missing}},
      {"4294967295", mask, {4294967295}},
      {"-1", mask, {4294967295}},
      {"0xF0", mask, {240}},
      {"0b101", mask, {5}},
      {"0x100000000", mask, {0, Flaw::too_large}},
      {"0x10000000000000000", mask, {0, Flaw::too_large}},
      {"High", arc, {1}},
      {"1", arc, {1}},
      {"2", arc, {0, Flaw::no_such_choice}},
  };
  for (const auto& [cell, field, expected] : cases) {
    NumberReader reader(DecimalMark::automatic);
    const Value value = read_value(cell, field, Precision::f32, reader, {});
    EXPECT_EQ(value.number, expected.number) << cell;
    EXPECT_EQ(value.flaw, expected.flaw) << cell;
  }
}

}  // namespace
}  // namespace volley::cli
