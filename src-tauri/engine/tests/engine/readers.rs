//! Each format, as people write and save it.

use crate::support::*;
use mcpa_engine::{
    Code,
    bank::Bank,
    import::{ImportOptions, KeyStyle, MAX_QUESTIONS, Need, Parsed, Role, TEMPLATE},
    text,
};
use proptest::prelude::*;
use serde_json::json;

/// Each question as it is shown: "prompt | option | *key".
fn shown(parsed: &Parsed) -> Vec<String> {
    parsed
        .bank
        .questions
        .iter()
        .map(|question| {
            let option = |(at, option): (usize, &String)| {
                format!(
                    " | {}{}",
                    if question.correct.contains(&at) { "*" } else { "" },
                    text::plain(&text::parse_short(option))
                )
            };
            text::plain(&text::parse(&question.prompt))
                + &question.options.iter().enumerate().map(option).collect::<String>()
        })
        .collect()
}

const EXPECTED: [&str; 2] =
    ["Which city? | Bern | *Zürich | Basel", "Which rivers? | *Aare | Léman | *Rhône"];

pub const FILES: &[(&str, &str)] = &[
    (
        "letters.csv",
        "Question,A,B,C,Answer\nWhich city?,Bern,Zürich,Basel,B\nWhich rivers?,Aare,Léman,Rhône,\"A, C\"\n",
    ),
    (
        "numbers.csv",
        "No.;QUESTION TEXT;Option 1;Option 2;Option 3;Option 4;Correct Answer(s);Author\n1; Which city? ;Bern;Zürich;Basel;;2;x\n;;;;;;;\n2;Which rivers?;Aare;Léman;Rhône;;1 3;y\n",
    ),
    (
        "texts.tsv",
        "Swiss quiz\n\nprompt\tchoice_a\tchoice_b\tchoice_c\tkey\nWhich city?\tBern\tZürich\tBasel\tzürich\nWhich rivers?\tAare\tLéman\tRhône\tAare; Rhône\n",
    ),
    (
        "marks.csv",
        "Question,Option 1,Correct 1,Option 2,Correct 2,Option 3,Correct 3\nWhich city?,Bern,,Zürich,x,Basel,\nWhich rivers?,Aare,TRUE,Léman,FALSE,Rhône,TRUE\n",
    ),
    (
        "ticks.csv",
        "Question,A,B,C,A correct,B correct,C correct\nWhich city?,Bern,Zürich,Basel,0,1,0\nWhich rivers?,Aare,Léman,Rhône,1,0,1\n",
    ),
    (
        "one-cell.csv",
        "sep=,\nQuestion,Options,Answer\nWhich city?,Bern|Zürich|Basel,B) Zürich\nWhich rivers?,Aare|Léman|Rhône,AC\n",
    ),
    (
        "moved.csv",
        "Answer,Option C,Option A,Option B,Question\nb,Basel,Bern,Zürich,Which city?\na & c,Rhône,Aare,Léman,Which rivers?\n",
    ),
    (
        "gap.csv",
        "Question,A,B,C,D,Answer\nWhich city?,Bern,,Zürich,Basel,C\nWhich rivers?,Aare,Léman,,Rhône,A/D\n",
    ),
    (
        "udemy.csv",
        "Question,Question Type,Answer Option 1,Explanation 1,Answer Option 2,Explanation 2,Answer Option 3,Explanation 3,Correct Answers,Overall Explanation,Domain\nWhich city?,multiple-choice,Bern,no,Zürich,yes,Basel,no,2,,Maps\nWhich rivers?,multi-select,Aare,,Léman,,Rhône,,\"1,3\",,Maps\n",
    ),
    (
        "html.csv",
        "HTML of the question,A,B,C,Answer\n<p style='color:red'>Which <b>city</b>?</p>,Bern,Zürich,Basel,B\n<p>Which rivers?</p>,Aare,Léman,Rhône,A|C\n",
    ),
    (
        "array.json",
        r#"[{"question":"Which city?","options":["Bern","Zürich","Basel"],"correct":1},{"question":"Which rivers?","options":["Aare","Léman","Rhône"],"correct":[0,2]}]"#,
    ),
    (
        "objects.json",
        r#"{"quiz":{"questions":[{"text":"Which city?","answers":[{"text":"Bern"},{"text":"Zürich","isCorrect":true},{"text":"Basel"}]},{"text":"Which rivers?","answers":[{"text":"Aare","correct":true},{"text":"Léman","correct":false},{"text":"Rhône","correct":true}]}]}}"#,
    ),
    (
        "labels.json",
        r#"{"items":[{"stem":"Which city?","choices":{"1":"Bern","2":"Zürich","3":"Basel"},"answer":2},{"stem":"Which rivers?","choices":["A. Aare","B. Léman","C. Rhône"],"correct_answers":["A","C"]}]}"#,
    ),
    (
        "spread.json",
        r#"[{"question":"Which city?","a":"Bern","b":"Zürich","c":"Basel","answer":"b"},{"question":"Which rivers?","option1":"Aare","option2":"Léman","option3":"Rhône","answer":["Aare","Rhône"]}]"#,
    ),
    (
        "languages.json",
        r#"[{"q":{"it":"Città?","en":"Which city?"},"o":[{"it":"Berna","en":"Bern"},{"it":"Zurigo","en":"Zürich"},{"en":"Basel"}],"c":[1]},{"q":{"en":"Which rivers?"},"type":"multi","o":[{"en":"Aare"},{"en":"Léman"},{"en":"Rhône"}],"c":[0,2]}]"#,
    ),
    (
        "boxes.md",
        "# Quiz\n\n#### Q1. Which city?\n\n- [ ] Bern\n- [x] Zürich\n- [ ] Basel\n\nBecause.\n\n### Which rivers?\n* [X] Aare\n* [ ] Léman\n* [x] Rhône\n",
    ),
    (
        "bare-boxes.md",
        "Which city?\n- [ ] Bern\n- [x] Zürich\n- [ ] Basel\n\nWhich rivers?\n- [x] Aare\n- [ ] Léman\n- [x] Rhône\n",
    ),
    (
        "details.md",
        "---\nlayout: exam\n---\n1. Which city?\n    - A. Bern\n    - B. Zürich\n    - C. Basel\n\n    <details><summary>Answer</summary>\n      Correct answer: B\n    </details>\n\n2. Which rivers?\n    - A. Aare\n    - B. Léman\n    - C. Rhône\n\n<details>\n<summary>Show</summary>\n\n**A, C** - both flow.\n</details>\n",
    ),
    (
        "bold.md",
        "**1. Which city?**\n\n**A)** Bern\n**B)** Zürich\n**C)** Basel\n\n**Answer:** B\n\nA) is the capital.\n\n---\n**Question 2:** Which rivers?\n\n(a) Aare\n(b) Léman\n(c) Rhône\n\n> Answer: A and C\n",
    ),
    (
        "translated.md",
        "# Quiz\n## Maps\n### 1. Which city?\n- A. Bern\n- B. Zürich\n- C. Basel\n\n어느 도시?\n- A. 베른\n- B. 취리히\n- C. 바젤\n\n<details><summary>정답</summary>\n\n**B** (Maps)\n</details>\n\n### 2. Which rivers?\n- A. Aare\n- B. Léman\n- C. Rhône\n\n## Answer key\n| No | Key | No | Key |\n|---|---|---|---|\n| 1 | B | 2 | A, C |\n",
    ),
    (
        "aiken.txt",
        "Which city?\nA. Bern\nB. Zürich\nC. Basel\nANSWER: B\nWhich rivers?\nA) Aare\nB) Léman\nC) Rhône\nANSWER: A,C\n",
    ),
    (
        "list.txt",
        "1) Which city?\na) Bern\nb) Zürich\nc) Basel\n\n2) Which rivers?\na) Aare\nb) Léman\nc) Rhône\n\nAnswers:\n1. b\n2. a, c\n",
    ),
    (
        "untitled-list.txt",
        "Q1. Which city?\nA. Bern\nB. Zürich\nC. Basel\nQ2. Which rivers?\nA. Aare\nB. Léman\nC. Rhône\n\n1-B 2-AC\n",
    ),
    (
        "ours.json",
        r#"{"kind":"pool","timeLimitMinutes":"5","questions":[{"prompt":"Which city?","options":["Bern","Zürich","Basel"],"correct":[1.0]},{"prompt":"Which rivers?","options":["Aare","Léman","Rhône"],"correct":["0","2"]}]}"#,
    ),
    (
        "chat.md",
        "# How well do you know it?\n\n1. Which city?\n   A) Bern   B) Zürich   C) Basel\n\n<details><summary>Show</summary>\n\nA. Wrong, it is the capital.\n**Answer: B**\n</details>\n\n2. Which rivers?\n   A) Aare\n   B) Léman\n   C) Rhône\n\n✅ **Answer:** **A. Aare** and **C. Rhône**\n",
    ),
    (
        "ticked.md",
        "1. Which city?\nA. Bern\n**B. Zürich**\nC. Basel\n<!-- Answer: A -->\n\n2. Which rivers?\nA. Aare ✅\nB. Léman\nC. Rhône (correct)\n",
    ),
    (
        "key-table.md",
        "1. Which city?\nA. Bern\nB. Zürich\nC. Basel\n2. Which rivers?\nA. Aare\nB. Léman\nC. Rhône\n\n## ✅ Answer Key with Explanations\n\n| Q | Domain | Answer |\n|-|-|-|\n| 1 | 2 | B) Zürich |\n| 2 | 1 | A, C |\n",
    ),
    (
        "key-blocks.md",
        "### Question 1\nWhich city?\n### Options\nA. Bern\nB. Zürich\nC. Basel\n### Question 2\nWhich rivers?\nA. Aare\nB. Léman\nC. Rhône\n\n## Answers\n### Question 1\n**Answer: B**\n### Question 2\nCorrect answers: A + C\n",
    ),
    (
        "both-keys.csv",
        "Question #,Question,Option A,Option A - Explanation,Option B,Option C,Answer,Correct Answer Text\n1,Which city?,Bern,no,Zürich,Basel,B,Zürich\n2,Which rivers?,Aare,yes,Léman,Rhône,\"A,C\",Aare|Rhône\n",
    ),
    (
        "two-blocks.csv",
        "Question,A,B,C,Answer\nWhich city?,Bern,Zürich,Basel,B\nAnswer,Question,Options\nAC,Which rivers?,\"A. Aare, B. Léman, C. Rhône\"\n",
    ),
    (
        "nested.json",
        r#"{"sections":[{"questions":[{"question":"Which city?","optionB":"Zürich","optionA":"Bern","optionC":"Basel","answer":"B"}]},{"questions":[{"question":"Which rivers?","options":[{"value":"a","label":"Aare"},{"value":"b","label":"Léman"},{"value":"c","label":"Rhône"}],"correct":[1,0,1]}]}]}"#,
    ),
];

#[test]
fn every_shape_gives_the_same_questions_however_it_is_saved() {
    for (name, text) in FILES {
        let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let saves = [
            text.to_string(),
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            format!("\u{feff}{text}"),
            format!("\n\n{}", text.trim_end()),
            text.lines().map(|line| format!("\x1b[1;36m{line}\x1b(B\x1b[m\x1b[K\n")).collect(),
            text.replace("Bern", "\x1b]8;;https://example.com\x1b\\Bern\x1b]8;;\x07"),
        ];
        for bytes in saves.into_iter().map(String::into_bytes).chain([utf16]) {
            let parsed = read(name, &bytes).unwrap_or_else(|error| panic!("{name}: {error}"));
            assert!(
                shown(&parsed) == EXPECTED && parsed.skipped.is_empty(),
                "{name}: {:?} {:?}",
                shown(&parsed),
                parsed.skipped
            );
        }
    }
}

fn workbook() -> Vec<u8> {
    let mut book = rust_xlsxwriter::Workbook::new();
    let sheet = book.add_worksheet();
    sheet
        .write(0, 1, "Swiss quiz")
        .unwrap()
        .write_row(2, 1, ["Frage", "Antwort 1", "Antwort 2", "Antwort 3", "Richtig"])
        .unwrap();
    sheet.write_row(3, 1, ["Which city?", "Bern", "Zürich", "Basel"]).unwrap().write(3, 5, 2).unwrap();
    // Where the comma is the decimal sign, a typed "1,3" is stored as a number.
    sheet
        .write_row(900_000, 1, ["Which rivers?", "Aare", "Léman", "Rhône"])
        .unwrap()
        .write(900_000, 5, 1.3)
        .unwrap()
        .write(1_000_000, 16_000, "stray")
        .unwrap();
    book.save_to_buffer().unwrap()
}

#[test]
fn a_workbook_reads_like_a_csv() {
    assert_eq!(shown(&read("quiz.xlsx", workbook()).unwrap()), EXPECTED);
    assert_eq!(read("template.csv", TEMPLATE).unwrap().bank.questions[1].correct, [0, 2]);
}

#[test]
fn numbers_in_a_workbook_read_as_they_are_formatted() {
    let mut book = rust_xlsxwriter::Workbook::new();
    let sheet = book.add_worksheet();
    sheet.write_row(0, 0, ["Question", "Option 1", "Option 2", "Option 3", "Option 4", "Answer"]).unwrap();
    sheet.write(1, 0, "How much?").unwrap();
    let cells = [(0.25, "0%"), (1234.5, "\"$\"#,##0.00"), (7.0, "000"), (0.125, "General"), (2.0, "0.000")];
    for ((number, code), column) in cells.into_iter().zip(1..) {
        let format = rust_xlsxwriter::Format::new().set_num_format(code);
        sheet.write_with_format(1, column, number, &format).unwrap();
    }
    let parsed = read("shares.xlsx", book.save_to_buffer().unwrap()).unwrap();
    assert_eq!(shown(&parsed), ["How much? | 25% | *$1,234.50 | 007 | 0.125"]);
}

#[test]
fn an_ambiguous_key_is_never_guessed() {
    let either_base = r#"[{"question":"?","options":["a1","b1","c1"],"answer":1}]"#;
    let both_ends = r#"[{"question":"?","options":["a1","b1"],"answer":0},{"question":"??","options":["a1","b1"],"answer":2}]"#;
    let positions_or_text = std::fs::read_to_string(input("ambiguous-keys.csv")).unwrap();
    let letter_or_text = "Question,A,B,C,Answer\nWhich language?,C,Java,Go,C\n";
    for (name, text) in [
        ("a.json", either_base),
        ("a.json", both_ends),
        ("a.csv", &positions_or_text),
        ("a.csv", letter_or_text),
        ("a.csv", "Question,A,B,C,Answer\n?,x,y,z,2\n"),
    ] {
        assert!(
            matches!(read(name, text).unwrap_err().need(), Some(Need::Keys { readings, .. }) if readings.len() > 1),
            "{text}"
        );
    }
    let stated = |keys| {
        shown(
            &read_with(
                "a.csv",
                &positions_or_text,
                ImportOptions { keys: Some(keys), ..ImportOptions::default() },
            )
            .unwrap(),
        )
        .remove(0)
    };
    assert_eq!(
        [stated(KeyStyle::Text), stated(KeyStyle::FromOne)],
        ["What is 1 + 1? | 4 | 3 | *2 | 1", "What is 1 + 1? | 4 | *3 | 2 | 1"]
    );
}

#[test]
fn a_key_that_contradicts_itself_is_skipped() {
    for (name, text) in [
        ("a.md", "Which?\n- [x] one\n- [ ] two\n\nCorrect answer: B\n"),
        ("a.md", "1. Which?\nA. one\nB. two\n**Answer: A) two**\n"),
        ("a.txt", "Which? Choose two.\nA. one\nB. two\nC. three\nAnswer: A, along with the third\n"),
        ("a.csv", "Question,A,B,Answer,Correct Answer\nWhich?,one,two,A,B\n"),
        ("a.json", r#"[{"question":"Which?","options":["one","two"],"answer":"A","correctOption":"B"}]"#),
    ] {
        let parsed = read(name, text).unwrap();
        assert!(parsed.bank.questions.is_empty() && parsed.skipped[0].reason.contains("in doubt"), "{text}");
    }
    assert!(matches!(
        read("a.csv", "Question,Option A,Opton B,Option C,Answer\n?,x,y,z,B\n").unwrap_err().need(),
        Some(Need::Columns { .. })
    ));
}

#[test]
fn a_field_given_twice_is_named_unless_its_values_agree() {
    let json = r#"{"kind":"pool","title":"T","title":"T","questions":[
        {"id":"torn","prompt":"Torn?","options":["x","y"],"correct":[0],"correct":[1]},
        {"question":"Deep?","options":{"A":"x","A":"y","B":"z"},"answer":"B"},
        {"prompt":"Same?","options":["x","y"],"correct":[1],"correct":[ 1 ]}]}"#;
    let yaml = "- {id: torn, question: Torn, options: [x, y], correct: A, correct: B}\n\
        - {question: Deep, options: {A: x, A: y, B: z}, answer: B}\n\
        - question: Same?\n  options: [x, y]\n  answer: B\n  answer: B\n";
    let twice = |field| format!("the field \"{field}\" is given twice, with different values");
    for (name, text) in [("a.json", json), ("a.yaml", yaml)] {
        let parsed = read(name, text).unwrap();
        let reasons: Vec<_> = parsed.skipped.iter().map(|item| item.reason.clone()).collect();
        assert_eq!(reasons, [twice("correct"), twice("A")], "{name}");
        assert_eq!(shown(&parsed), ["Same? | x | *y"], "{name}");
        // An update keeps the earlier version by this id.
        assert_eq!(parsed.skipped[0].id.as_deref(), Some("torn"));
    }
    let list = r#"[{"question":"Which?","options":["x","y"],"answer":"B"}]"#;
    for (name, text, place, field) in [
        ("a.json", format!("{{\"questions\":{list},\n\"questions\":[]}}"), "line 2", "questions"),
        ("a.yaml", format!("title: One\nquestions: {list}\ntitle: Two\n"), "line 3", "title"),
        (
            "a.md",
            "---\nquestion: One?\nquestion: Two?\n---\n- [x] x\n- [ ] y".into(),
            "front matter",
            "question",
        ),
    ] {
        assert_eq!(read(name, text).unwrap_err().to_string(), format!("{place}: {}.", twice(field)));
    }
}

#[test]
fn unknown_columns_are_listed_and_can_be_mapped() {
    let text = "Kysymys,Eka,Toka,Oikea\nWhich?,x1,y1,B\n";
    assert!(
        matches!(read("a.csv", text).unwrap_err().need(), Some(Need::Columns { columns }) if columns[3].heading == "Oikea")
    );
    let columns = Some(
        [("kysymys", Role::Prompt), ("2", Role::Option), ("3", Role::Option), ("Oikea", Role::Key)]
            .map(|(name, role)| (name.to_owned(), role))
            .into(),
    );
    assert_eq!(
        shown(&read_with("a.csv", text, ImportOptions { columns, ..ImportOptions::default() }).unwrap()),
        ["Which? | x1 | *y1"]
    );
}

#[test]
fn unusable_items_are_named_with_their_place() {
    let skipped = |name: &str, text: &[u8]| {
        let parsed = read(name, text).unwrap();
        assert_eq!(parsed.bank.questions.len(), 1, "{name}");
        parsed
            .skipped
            .iter()
            .map(|item| format!("{}: {}", item.place.split(" (").next().unwrap(), item.reason))
            .collect::<Vec<_>>()
    };
    let fixture = |name| skipped(name, &std::fs::read(input(name)).unwrap());
    assert_eq!(
        fixture("bad-keys.csv"),
        ["row 3: it has no correct answer", "row 4: its correct answer \"E\" names none of its options"]
    );
    assert_eq!(
        fixture("single-with-two-keys.json"),
        ["question 1, line 8: its type is \"single\" but it has 2 correct answers"]
    );
    let markdown = "1. Discuss.\n2. ![chart](a.png)\n- [x] up\n- [ ] down\n3. Fine?\nA. yes\nB. no\nAnswer: A\n4. Torn?\nA. yes\nB. no\nAnswer: A\n\nAnswer key\n4. B\n";
    assert_eq!(
        skipped("a.md", markdown.as_bytes()),
        [
            "line 1: it has 0 options; 2 to 26 are needed",
            "line 2: it depends on a picture, which cannot be shown",
            "line 9: its correct answer is in doubt: A in one place and B in another"
        ]
    );
    assert!(
        skipped("a.csv", b"Question,A,B,Answer\nOne?,x,y,A\n\nTwo, or three?,A,B,A\n")[0]
            .starts_with("row 4: its cells seem to have shifted")
    );
    assert_eq!(
        shown(&read("a.csv", std::fs::read(input("excel-saved.csv")).unwrap()).unwrap()),
        [
            "Which city lies on the Limmat? | *Zürich | Genève | Bern | Basel",
            "Which two are rivers; not lakes? | *Rhône | Léman | *Aare | Walen"
        ]
    );
}

#[test]
fn plain_text_stays_as_typed_and_code_stays_code() {
    assert_eq!(
        shown(
            &read("a.csv", "Question,A,B,C,Answer\n# is **this** `x`?,__init__,> out,<b>b</b>,A\n").unwrap()
        ),
        ["# is **this** `x`? | *__init__ | > out | <b>b</b>"]
    );
    assert_eq!(
        shown(&read("a.txt", "Steps:\n1. ask\n2. wait\nWhat next?\nA. go\nB. stop\nANSWER: A\n").unwrap()),
        ["Steps:\n1. ask\n2. wait\nWhat next? | *go | stop"]
    );
    let markdown = "### Q1. Prints?<br/>Pick `<br>`.\n```sh\n# 1. comment\n- [x] no option\n```\n- [ ] A\n\n```\none\n```\n\n- [x] B\n\n```\ntwo\n```\n";
    assert_eq!(
        shown(&read("a.md", markdown).unwrap()),
        ["Prints?\nPick <br>.\n\n# 1. comment\n- [x] no option | one | *two"]
    );
}

#[test]
fn a_prompt_in_the_front_matter_runs_down_to_its_options() {
    let text = "---\nquestion: Which?\n---\n\n## Steps\n\n1. ask\n2. wait\n\n- [x] go\n- [ ] stop\n";
    let parsed = read("a.md", text).unwrap();
    assert_eq!(parsed.bank.questions[0].prompt, "Which?\n\nSteps\n\n1. ask\n2. wait");
    assert!(parsed.skipped.is_empty());
}

#[test]
fn what_cannot_be_read_says_why() {
    let deep = format!(r#"[{{"question":{}1{}}}]"#, "[".repeat(100_000), "]".repeat(100_000));
    let many = format!("Question,A,B,Answer\n{}", "q,a,b,A\n".repeat(MAX_QUESTIONS + 1));
    let cases: [(&str, &[u8], &str); 8] = [
        ("a.csv", b"\xef\xbb\xbfQuestion,A,B,Answer\nZ\xfcrich?,x,y,A\n", "line 2 is not UTF-8"),
        ("a.csv", b"Question,A,B,Answer\n\"Open?,x,y,A\nNext?,x,y,B\n", "line 2: a quotation mark"),
        ("a.docx", b"PK\x03\x04\0\xff", "CSV, TSV, xlsx"),
        ("a.xlsx", b"not a zip", "not a readable workbook"),
        ("a.json", br#"{"formatVersion":2,"questions":[]}"#, "newer release"),
        ("a.csv", b"Question,A,B,Answer\n\"id\": 1?,x,y,A\n", "line 2: a quotation mark"),
        ("a.json", deep.as_bytes(), "nested more than 128"),
        ("a.csv", many.as_bytes(), "more than 200000"),
    ];
    for (name, bytes, cause) in cases {
        let error = read(name, bytes).unwrap_err();
        assert!(error.code() == Code::Unreadable && error.to_string().contains(cause), "{cause}: {error}");
    }
}

fn bank() -> impl Strategy<Value = serde_json::Value> {
    let text = || "[a-zé漢<>&*_`\"\\\\ \n=]{0,12}x";
    let question = (text(), prop::collection::hash_set(text().prop_map(|text| text.trim().to_owned()), 2..7), any::<prop::sample::Index>(), text(), any::<bool>()).prop_map(|(prompt, options, key, note, flips)| {
        let mut options: Vec<String> = options.into_iter().collect();
        options.sort();
        let other = json!({ OLD: { "correct": [(key.index(options.len()) + 1) % options.len()], "explanation": note, "custom": 1 } });
        json!({ "prompt": prompt, "correct": [key.index(options.len())], "reasons": options, "options": options, "explanation": note, "revisions": [NEW, OLD], "byRevision": if flips { other } else { json!({}) }, "x-note": { "kept": [note] } })
    });
    (text(), prop::collection::vec(question, 1..6)).prop_map(|(title, mut questions)| {
        questions.iter_mut().zip(0..).for_each(|(question, at)| question["id"] = json!(format!("q{at}")));
        json!({ "id": "round-trip", "title": title, "kind": "pool", "author": { "name": title }, "questions": questions })
    })
}

#[test]
fn export_then_import_is_the_identity() {
    let user = User::new();
    proptest!(seeded(100), |(source in bank())| {
        user.app.import(vec![user.file("in.json", source.to_string())], ImportOptions { replace: Some(true), ..ImportOptions::default() }).unwrap();
        let exported: Bank = user.app.export_bank("round-trip").unwrap().bank;
        let value = serde_json::to_value(&exported).unwrap();
        let empty = json!({});
        prop_assert_eq!(&value["author"], &source["author"]);
        for (before, after) in source["questions"].as_array().unwrap().iter().zip(value["questions"].as_array().unwrap()) {
            prop_assert!(before.as_object().unwrap().iter().all(|(field, kept)| after[field] == *kept || *kept == empty));
        }
        prop_assert_eq!(&read("out.json", exported.to_json()).unwrap().bank, &exported);
        prop_assert_eq!(user.import(user.file("out.json", exported.to_json())).changes.unchanged, source["questions"].as_array().unwrap().len());
    });
}

#[test]
fn what_is_past_a_limit_is_refused_with_the_limit() {
    let aliases: String =
        (1..12).map(|at| format!("a{at}: &a{at} [{}]\n", format!("*a{},", at - 1).repeat(9))).collect();
    for (name, text, cause) in [
        ("a.txt", "a\n".repeat(5_000_001), "more than 5000000 lines"),
        ("a.md", format!("{}\n", "a ".repeat(300)).repeat(2000), "more than 1 MB"),
        ("a.csv", "a,".repeat(600_000), "line 1: the text here runs on for more than 1 MB"),
        ("a.json", format!("[{}0]", "0,".repeat(5_000_000)), "more than 5000000 values"),
        ("a.yaml", format!("a0: &a0 text\n{aliases}"), "more than 200 MB"),
    ] {
        let error = read(name, text).unwrap_err().to_string();
        assert!(error.contains(cause), "{cause}: {error}");
    }
    let options = vec!["x"; 200_000];
    for (name, text) in [
        ("a.json", json!([{ "question": "?", "options": options, "answer": "x" }]).to_string()),
        ("a.csv", format!("Question,Options,Answer\n?,{},x\n", options.join("|"))),
        ("a.md", format!("Which?\n{}", "- [x] x\n".repeat(options.len()))),
    ] {
        assert!(read(name, text).unwrap().skipped[0].reason.contains(" options"), "{name}");
    }
}

#[test]
fn a_stated_reading_settles_only_what_is_in_doubt() {
    let mut book = rust_xlsxwriter::Workbook::new();
    for (name, keys) in [("Doubt", ["1", "2"]), ("Zero", ["0", "1"]), ("More", ["2", "1"])] {
        let sheet = book.add_worksheet().set_name(name).unwrap();
        sheet.write_row(0, 0, ["Question", "A", "B", "C", "Answer"]).unwrap();
        for (key, row) in keys.into_iter().zip(1..) {
            sheet.write_row(row, 0, [&format!("{name} {row}?"), "x", "y", "z", key]).unwrap();
        }
    }
    let bytes = book.save_to_buffer().unwrap();
    let keys = |options| {
        let parsed = read_with("a.xlsx", &bytes, serde_json::from_value(options).unwrap())?;
        Ok::<Vec<_>, mcpa_engine::Error>(
            parsed.bank.questions.iter().map(|question| question.correct[0]).collect(),
        )
    };
    assert_eq!(keys(json!({ "keys": "fromOne" })).unwrap(), [0, 1, 0, 1, 1, 0]);
    let asked = keys(json!({ "keysIn": { "Doubt": "fromOne" } })).unwrap_err();
    assert!(matches!(asked.need(), Some(Need::Keys { part: Some(part), .. }) if part == "More"));
    assert_eq!(
        keys(json!({ "keysIn": { "Doubt": "fromOne", "More": "fromZero" } })).unwrap(),
        [0, 1, 0, 1, 2, 1]
    );
}
