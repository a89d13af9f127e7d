//! The three versions of the Kattis format.

use std::fs;
use std::os::unix::fs::symlink;

use super::{Desk, contents};

const HALVE: &str = "accepted/halve.sh";
const SCAN: &str = "wrong_answer/scan.sh";
const INTERACTOR: &str = "p/output_validators/judge/main.sh";

/// The package in the version 2025-09, with these further lines in problem.yaml.
fn current(more: &str) -> Desk {
    let desk = Desk::kattis();
    fs::rename(
        desk.path("p/output_validators/judge"),
        desk.path("p/output_validator"),
    )
    .unwrap();
    let start = "problem_format_version: 2025-09\ntype: [interactive, scoring]\n";
    desk.write("p/problem.yaml", format!("{start}{more}"));
    desk
}

#[test]
fn an_untouched_package_is_swept_and_stays_untouched() {
    let desk = Desk::kattis();
    desk.append("p/submissions/accepted/halve.sh", ": >litter\n")
        .edit(
            INTERACTOR,
            "exit $status",
            ": >litter; : >\"$1\"; exit $status",
        )
        .write("p/data/secret/.hidden.in", "")
        .write("p/data/invalid_input/bad.in", "x");
    let before = contents(&desk.path("p"));
    desk.sweep("./p")
        .tells("derived from its solutions")
        .prints("the lines that start with `?`");
    assert_eq!(
        desk.cells(
            HALVE,
            &["problem", "family", "n", "queries", "verdict", "budget"]
        ),
        [
            "sample/1 p sample 4 2 AC",
            "secret/large/b p secret/large 32 5 AC",
            "secret/small/a p secret/small 8 3 AC"
        ]
    );
    assert_eq!(
        desk.cells(SCAN, &["queries", "verdict"]),
        [
            "sample/1 3 AC",
            "secret/large/b 6 WA",
            "secret/small/a 2 AC"
        ]
    );
    assert_eq!(contents(&desk.path("p")), before);
    assert!(!desk.path("litter").exists());
}

#[test]
fn the_validator_is_found_wherever_a_version_puts_it() {
    for (version, place) in [
        (
            "problem_format_version: legacy\nvalidation: custom interactive",
            "output_validators",
        ),
        (
            "problem_format_version: 2023-07-draft\ntype: interactive",
            "output_validator/judge",
        ),
        (
            "problem_format_version: 2025-09\ntype:\n  - interactive",
            "output_validator",
        ),
    ] {
        let desk = Desk::kattis();
        fs::rename(desk.path("p/output_validators/judge"), desk.path("moved")).unwrap();
        fs::create_dir_all(desk.path(&format!("p/{place}"))).unwrap();
        fs::rename(desk.path("moved"), desk.path(&format!("p/{place}"))).unwrap();
        desk.write("p/problem.yaml", version)
            .run("judge ./p")
            .exits(0);
    }
}

#[test]
fn build_and_run_scripts_work_on_a_copy() {
    let desk = Desk::kattis();
    desk.write("p/output_validators/judge/build", "cp main.sh run\n");
    desk.run("judge ./p").exits(0);
    assert!(!desk.path("p/output_validators/judge/run").exists());
    desk.write("p/output_validators/judge/build", "echo no luck; exit 1\n");
    desk.run("judge ./p")
        .exits(2)
        .tells("cannot build the interactor")
        .tells("no luck");
    let cached = super::contents(&desk.path("cache"));
    let is_failed_script = |text: &Vec<u8>| text.starts_with(b"echo no luck");
    assert!(!cached.values().any(is_failed_script));
}

#[test]
fn a_linked_test_runs_once_unless_its_arguments_differ() {
    let desk = Desk::kattis();
    let starts = desk.count_starts(INTERACTOR);
    desk.write(
        "p/data/secret/strict/testdata.yaml",
        "output_validator_flags: 2\n",
    );
    for group in ["large", "strict"] {
        symlink(
            "../small/a.in",
            desk.path(&format!("p/data/secret/{group}/a.in")),
        )
        .unwrap();
    }
    // With a rule, there are no deciding runs.
    desk.write(
        "p/querylab.toml",
        "[count]\nqueries = { ask = '^[?]' }\nanswer-counts = false",
    );
    desk.write("p/.timelimit", "5")
        .sweep("./p --no-sandbox --strategy accepted/halve.sh");
    assert_eq!(
        desk.cells(HALVE, &["family", "verdict"]),
        [
            "sample/1 sample AC",
            "secret/large/a secret/large AC",
            "secret/large/b secret/large AC",
            "secret/small/a secret/small AC",
            "secret/strict/a secret/strict WA"
        ]
    );
    assert_eq!(starts(), 4);
    desk.run("judge ./p --no-sandbox -- p/submissions/accepted/halve.sh")
        .exits(1);
    assert_eq!(starts(), 8);
}

#[test]
fn the_nearest_file_gives_a_test_its_arguments() {
    let desk = current("constants:\n  few: 1\n  many: {value: 99}\n");
    desk.write(
        "p/data/secret/test_group.yaml",
        "output_validator_args: ['{{few}}']\n",
    )
    .write(
        "p/data/secret/large/b.yaml",
        "output_validator_args: [{{many.value}}]\n",
    )
    .edit("p/output_validator/game.sh", "LIMIT=5", "LIMIT={{few}}");
    desk.sweep("./p");
    assert_eq!(
        desk.cells(SCAN, &["queries", "verdict"]),
        [
            "sample/1 2 WA",
            "secret/large/b 20 AC",
            "secret/small/a 2 WA"
        ]
    );

    let legacy = Desk::kattis();
    legacy
        .append("p/problem.yaml", "validator_flags: 25\n")
        .write("p/data/testdata.yaml", "output_validator_flags: 1\n");
    legacy.sweep("./p");
    assert_eq!(
        legacy.cells(SCAN, &["queries", "verdict"])[1],
        "secret/large/b 20 AC"
    );
}

#[test]
fn solutions_get_their_arguments_and_the_included_files() {
    let desk = current("");
    desk.write("p/data/sample/test_group.yaml", "args: [3]\n")
        .write("p/include/bash/say.sh", "say() { echo \"! $1\"; }\n")
        .write(
            "p/submissions/rejected/told.sh",
            ". \"$(dirname \"$0\")/say.sh\"; read -r n; say \"${1:-0}\"\n",
        );
    desk.sweep("./p --strategy rejected/told.sh");
    assert_eq!(
        desk.cells("rejected/told.sh", &["verdict"]),
        ["sample/1 AC", "secret/large/b WA", "secret/small/a WA"]
    );
}

#[test]
fn the_packages_time_limit_holds() {
    for (file, text) in [
        (
            "p/problem.yaml",
            "validation: custom interactive\nlimits:\n  time_limit: 0.3\n",
        ),
        ("p/.timelimit", "0.3\n"),
        ("p/domjudge-problem.ini", "name = x\ntimelimit='0.3'\n"),
    ] {
        let desk = Desk::kattis();
        desk.write(file, text)
            .write("spin.sh", "while :; do :; done\n");
        desk.run("judge ./p --test sample/1 -- spin.sh")
            .exits(1)
            .prints("TLE")
            .prints("0.3");
    }
}

#[test]
fn judge_fails_if_a_solution_is_not_as_it_is_filed() {
    let desk = current("");
    desk.run("judge ./p").exits(0);
    for (rules, status) in [
        ("accepted/*:\n  authors: Someone\n", 0),
        (
            "wrong_answer/scan.{sh,py}:\n  sample: {permitted: [AC]}\n  secret/l*: {required: [WA]}\n",
            0,
        ),
        ("'*/scan.sh':\n  secret/small: {required: [WA]}\n", 1),
        ("'*/scan.sh':\n  secret: {permitted: [AC]}\n", 1),
        ("accepted:\n  required: [TLE]\n", 1),
    ] {
        desk.write("p/submissions/submissions.yaml", rules)
            .run("judge ./p")
            .exits(status);
    }
    desk.parts("p/submissions/accepted", &["scan.sh"]);
    desk.write("p/submissions/submissions.yaml", "")
        .run("judge ./p")
        .exits(1)
        .prints("accepted/scan.sh");
    desk.write(
        "p/submissions/submissions.yaml",
        "accepted/*: {permitted: [AC, WA]}",
    )
    .run("judge ./p")
    .exits(1);
    desk.write(
        "p/submissions/submissions.yaml",
        "accepted: {permitted: [AC, WA]}",
    )
    .run("judge ./p")
    .exits(0);
}

#[test]
fn a_multiplier_is_a_share_of_the_tests_maximum() {
    let desk = current("");
    desk.edit(
        "p/output_validator/main.sh",
        "exit $status",
        "echo 0.5 >\"$3score_multiplier.txt\"; exit $status",
    )
    .write(
        "p/data/secret/small/test_group.yaml",
        "max_score: 30\nscore_aggregation: min\n",
    )
    .write(
        "p/data/secret/large/test_group.yaml",
        "max_score: 70\nscore_aggregation: sum\n",
    );
    symlink("../small/a.in", desk.path("p/data/secret/large/a.in")).unwrap();
    let json = desk
        .run("judge ./p --json -- p/submissions/accepted/halve.sh")
        .exits(0)
        .json();
    let score_of = |name: &str| {
        let mut tests = json["tests"].as_array().unwrap().iter();
        tests.find(|test| test["test"] == name).unwrap()["score"].as_f64()
    };
    assert_eq!(
        [score_of("secret/small/a"), score_of("secret/large/a")],
        [Some(15.0), Some(17.5)]
    );
}

#[test]
fn some_of_the_tests_cannot_show_that_a_solution_never_fails() {
    let desk = Desk::kattis();
    desk.write(
        "p/problem.yaml",
        "problem_format_version: 2025-09\ntype: interactive\nlimits: {time_limit: 5}\n",
    );
    // Another test might end in a way that the folder does not permit.
    for (test, expected) in [("sample/1", None), ("secret/large/b", None::<bool>)] {
        let done = desk.run(&format!("judge ./p --test {test} --json"));
        let scan = &done.exits(0).json()["solutions"][1];
        assert_eq!(scan["name"], SCAN);
        assert_eq!(scan["as_filed"].as_bool(), expected);
    }
}

#[test]
fn judge_shows_the_scores_and_the_largest_count() {
    let desk = Desk::kattis();
    let score = "echo $used.5 >\"$3score.txt\"; exit $status";
    desk.edit(INTERACTOR, "exit $status", score);
    desk.write(
        "p/problem.yaml",
        "type: scoring\nvalidation: custom interactive score\n",
    );
    desk.run(&format!("judge ./p --strategy {HALVE}"))
        .exits(0)
        .prints("MiB  score 3.5\n")
        .prints("the most queries are 5, on secret/large/b\n")
        .prints("score 11.5: 3 of 3 tests accepted");
}

#[test]
fn a_mistyped_key_of_a_group_is_noted_once() {
    let desk = Desk::kattis();
    for group in ["small", "large"] {
        let keys = "on_reject: break\nrange: 0 100\noutput_validator_flag: 50\n";
        desk.write(&format!("p/data/secret/{group}/testdata.yaml"), keys);
    }
    let note = "large/testdata.yaml has the unknown key `output_validator_flag`";
    let done = desk.run("list ./p").exits(0).tells(note);
    assert_eq!(done.stderr.matches("unknown key").count(), 1);
}

#[test]
fn what_is_not_supported_is_named() {
    let desk = Desk::kattis();
    for (yaml, words) in [
        (
            "problem_format_version: 2025-09\ntype: multi-pass\n",
            &["they say `multi-pass`"][..],
        ),
        ("name: Sum\n", &["problem.yaml", "interactive"]),
        ("type: Interactive\n", &["they say `Interactive`"]),
        (
            "name: x\nproblem_format_version: 2031-01\n",
            &["problem.yaml, line 2", "2031-01"],
        ),
        (
            "type: interactive\nlimits:\n  time_limit: -1\n",
            &["problem.yaml, line 3", "above 0"],
        ),
        (
            "type: interactive\nlimits:\n  memory: lots\n",
            &["problem.yaml, line 3"],
        ),
        ("type: interactive\nname: a: b\n", &["problem.yaml, line 2"]),
    ] {
        desk.write("p/problem.yaml", yaml).is_refused("./p", words);
    }

    desk.write("bare/x", "")
        .is_refused("./bare", &["querylab.toml"]);

    desk.write("p/problem.yaml", "type: interactive\nlimit: 3\n")
        .write("p/submissions/accepted/a.unheard", "");
    let done = desk.sweep("./p").tells("`limit`");
    done.tells("accepted/a.unheard is left out");
    assert_eq!(desk.rows().len(), 6);
}
