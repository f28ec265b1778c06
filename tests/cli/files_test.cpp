// Files as people save them.
#include <algorithm>
#include <cctype>

#include "cli/solve/solve.hpp"
#include "tests/cli/program.hpp"

namespace volley::cli {
namespace {

using CliFiles = ProgramTest;

std::string in_utf16(std::string_view ascii, bool is_big_endian) {
  std::string bytes = is_big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char character : ascii) {
    bytes += is_big_endian ? concat('\0', character) : concat(character, '\0');
  }
  return bytes;
}

std::string in_capitals(std::string text) {
  for (char& letter : text) letter = static_cast<char>(std::toupper(letter));
  return text;
}

std::string with_each_line(std::string_view file, std::string_view before, std::string_view after) {
  std::string result;
  for (const std::string& line : split(file, '\n')) result += concat(before, line, after, "\n");
  return result;
}

TEST_F(CliFiles, GiveTheSameResultInEveryForm) {
  // Without its first column, so that an input comes right after any byte-order mark.
  std::string clean;
  for (const std::string& line : split(read_file(case_path("intercept")), '\n')) {
    clean += line.substr(line.find(',') + 1) + '\n';
  }
  const std::string crlf = replaced(clean, "\n", "\r\n");
  const std::string semicolons = replaced(clean, ",", ";");
  const std::string tabs = replaced(clean, ",", "\t");
  const std::string all_quoted = with_each_line(replaced(clean, ",", "\",\""), "\"", "\"");
  const std::string european = replaced(replaced(semicolons, ".", ","), "\n", "\r\n");
  const std::pair<const char*, std::string> forms[] = {
      {"CRLF", crlf},
      {"CR", replaced(clean, "\n", "\r")},
      {"no last line end", clean.substr(0, clean.size() - 1)},
      {"byte-order mark", concat("\xEF\xBB\xBF", all_quoted)},
      {"UTF-16", in_utf16(crlf, false)},
      {"UTF-16, big-endian", in_utf16(clean, true)},
      {"UTF-16 without a mark", in_utf16(tabs, false).substr(2)},
      {"tabs", tabs},
      {"tabs and decimal commas", replaced(tabs, ".", ",")},
      {"bars", replaced(clean, ",", "|")},
      {"semicolons", semicolons},
      {"semicolons and decimal commas", european},
      {"quoted", all_quoted},
      {"quoted decimal commas", replaced(all_quoted, ".", ",")},
      {"padded", with_each_line(replaced(clean, ",", " ,\t "), "  ", " ")},
      {"padded and quoted", replaced(all_quoted, ",", " , ")},
      {"capitals", in_capitals(clean)},
      {"spaces for underscores", replaced(clean, "_", " ")},
      {"typeset minus", replaced(clean, "-", "\xE2\x88\x92")},
      {"title", concat("Shots; by speed, \"day 2\n\nspeed,fast\n", clean)},
      {"separator line", concat("sep=;\r\n", european)},
      {"numpy's header", concat("# ", clean)},
      {"code fence", concat("```csv\n", clean, "```\n")},
      {"empty rows", concat("\n,,\n", replaced(clean, "\n", "\n\n  \n,,,\n"))},
      {"text columns", with_each_line(clean, "note,", ",\"a, \"\"b\"\"\nc\",caf\xE9,note")},
      {"trailing separator", with_each_line(clean, "", ",")},
      {"all at once",
       in_utf16(concat("Shots;;\r\n;;\r\n", in_capitals(european), ";;\r\n"), false)},
  };
  const Outcome expected = run_on(clean);
  ASSERT_EQ(split(expected.output, '\n').size(), split(clean, '\n').size());
  for (const auto& [name, content] : forms) {
    const Outcome outcome = run_on(content);
    EXPECT_EQ(outcome.status, 0) << name << ": " << outcome.errors;
    EXPECT_EQ(outcome.output, expected.output) << name;
  }
}

TEST_F(CliFiles, MayHaveOnlyAHeader) {
  const Outcome outcome = run_on(shot_header);
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.output, aim_header);
}

TEST_F(CliFiles, WithOneColumnKeepQuotedEmptyCellsAndDecimalCommas) {
  EXPECT_EQ(run_on("speed\n50,0\n\n\"\"\n",
                   "intercept in.csv --set shooter_position=0,0 --set target_position=100,0")
                .output,
            concat(aim_header, aim_row, invalid_aim_row));
}

TEST_F(CliFiles, WithMissingValuesHaveInvalidRowsAndSoundNeighbours) {
  const Outcome outcome = run_on(concat(shot_header, ",delay\n", shot_row, ",0\n", shot_row, ",\n",
                                        "0,0,null,0,50,0\n0,0,100,0,NA,0\n", shot_row, ",0\n"));
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.output, concat(aim_header, aim_row, repeated(invalid_aim_row, 3), aim_row));
  EXPECT_EQ(outcome.errors,
            "volley: 3 invalid rows of 5; the first is in in.csv: line 3, column 6 (delay): the "
            "value is empty or missing\n");
}

TEST_F(CliFiles, HaveLinesCountedAsInAnEditor) {
  const std::string top =
      concat("Title\r\n\r\nnote,", shot_header, "\r\n\"two\r\nlines\",", shot_row, "\r\n\r\n",
             repeated(concat(",", shot_row, "\r\n"), chunk_rows));
  const std::string place = concat("in.csv: line ", chunk_rows + 7, ", column 6 (speed): ");
  EXPECT_TRUE(contains(run_on(top + ",0,0,1,0,-1").errors, place + "-1 is negative"));
  const Outcome outcome = run_on(top + ",0,0,1,0,fast");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_TRUE(contains(outcome.errors, place + "\"fast\" is not a number"));
}

TEST_F(CliFiles, WithABadRowAreRefusedWithItsPlace) {
  const std::pair<const char*, const char*> rows[] = {
      {"0,0,100,0,50 m/s", "column 5 (speed): \"50 m/s\" is not a number"},
      {"m,m,m,m,m/s", "column 1 (shooter_position_x): \"m\" is not a number"},
      {"0,0,100,0,\x1B[31m", "column 5 (speed): \"\\x1B[31m\" is not a number"},
      {"-,-,-,-,-", "column 1 (shooter_position_x): \"-\" is not a number"},
      {"0,0,100,0", "column 5 (speed): the row has 4 cells and the header 5"},
      {"0,0,100,0,50,5", "column 6: the row has 6 cells and the header 5"},
      {"0,0,\"100,0,50", "column 3 (target_position_x): a quote is never closed"},
      {"0,0,\"1,234\",0,50", "column 3 (target_position_x): \"1,234\" is ambiguous"},
      {"0.5,0,\"1,5\",0,50", "column 3 (target_position_x): \"1,5\" does not go with the decimal"},
  };
  for (const auto& [row, message] : rows) {
    expect_refusal(concat(shot_header, "\n", shot_row, "\n", row, "\n"), "intercept in.csv",
                   concat("in.csv: line 3, ", message));
  }
}

TEST_F(CliFiles, WithAnAmbiguousNumberAreReadOnceItsMarkIsDeclared) {
  write("in.csv", concat(shot_header, "\n0,0,\"100,000\",0,50\n"));
  EXPECT_EQ(run("intercept in.csv --decimal comma").output, concat(aim_header, aim_row));
  EXPECT_TRUE(contains(run("intercept in.csv --decimal point").output, "\nhit,2000,"));
}

TEST_F(CliFiles, WithABadHeaderAreRefused) {
  const std::pair<std::string, const char*> files[] = {
      {"", "in.csv: line 1: no header"},
      {"PK\x03\x04 and so on", "in.csv is a zip archive or a workbook"},
      {std::string(shot_row), "line 1: the header has no column shooter_position_x,"},
      {concat("Title\n", replaced(shot_header, "speed", "sped")),
       "line 2: the header has no column speed;"},
      {concat(shot_header, ",Speed"), "line 1, column 6 (Speed): this is a duplicate of column 5"},
      {concat(shot_header, ",target_position_z"),
       "shooter_position lacks its component shooter_position_z"},
      {concat(shot_header, ",target_velocity_x"),
       "target_velocity lacks its component target_velocity_y"},
  };
  for (const auto& [file, message] : files) expect_refusal(file, "intercept in.csv", message);
  expect_refusal("a,b,c\n1,2,3\n", "roots in.csv",
                 "line 1: the header has none of the columns c4,");
  expect_refusal("", "intercept absent.csv", "cannot open absent.csv: No such file");
  expect_refusal("", "intercept .", "cannot read .: Is a directory");
}

TEST_F(CliFiles, MayHaveUnusedColumnsWithoutRemark) {
  const Outcome outcome = run_on(
      concat(shot_header, ",id,id,,target_name,plate_z,expected_time\n", shot_row, ",a,b,c,d,e,f"));
  EXPECT_EQ(outcome.output, concat(aim_header, aim_row));
  EXPECT_EQ(outcome.errors, "");
}

TEST_F(CliFiles, HaveDoubtfulColumnsPointedOut) {
  const std::pair<const char*, const char*> columns[] = {
      {"barel", "barrel"},
      {"delay (ms)", "delay"},
      {"target_velocty_y", "target_velocity_y"},
      {"target_vel_y", "target_velocity_y"},
      {"shooter_velocity_0", "shooter_velocity_x"},
      {"speeed", "speed"},
  };
  for (const auto& [column, intended] : columns) {
    const Outcome outcome = run_on(concat(shot_header, ",", column, "\n", shot_row, ",7\n"));
    EXPECT_EQ(outcome.output, concat(aim_header, aim_row));
    EXPECT_EQ(outcome.errors, concat("volley: in.csv: line 1, column 6 (", column,
                                     "): ignored; did you mean ", intended, "?\n"));
  }
  EXPECT_TRUE(contains(run_on("motion\n", "bat-ball in.csv").errors, "give it as --motion"));
  EXPECT_TRUE(contains(run_on("target_velocity\n").errors, "a column for each of _x, _y and _z"));
}

TEST_F(CliFiles, HaveDoubtfulRowsPointedOut) {
  const std::pair<std::string, const char*> files[] = {
      {concat("Title\n", shot_header, "\n", shot_row),
       "line 2: this is the header; skipped 1 line"},
      {concat(shot_header, ",note\n", shot_row), "line 2, column 6 (note): the row has 5 cells"},
      {concat(shot_header, "\n", shot_row, ","), "line 2, column 6: the row has 6 cells"},
      {concat("name,", shot_header, "\nTotal,", shot_row), "\"Total\" looks like a summary"},
  };
  for (const auto& [file, note] : files) {
    const Outcome outcome = run_on(file);
    EXPECT_EQ(outcome.output, concat(aim_header, aim_row));
    EXPECT_TRUE(contains(outcome.errors, note));
  }
}

}  // namespace
}  // namespace volley::cli
