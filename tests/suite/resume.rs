//! A sweep loses nothing: not to a kill, a cut file, a full disk, another build or its shards.

use std::fs;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use querylab::Rng;

use crate::puppet::PUPPET;
use crate::support::{BINARY, Done, Row, command, querylab_in, rows, timeless_runs};

const SWEEP: &str = "sweep heights --strategy merge,ford-johnson --n 10,100,3000 --seeds 60";

fn unbroken() -> Vec<Row> {
    let folder = tempfile::tempdir().unwrap();
    querylab_in(&folder, &format!("{SWEEP} --out .")).exits(0);
    timeless_runs(&folder)
}

fn start(folder: &Path, line: &str) -> Child {
    Command::new(BINARY)
        .args(line.split(' '))
        .current_dir(folder)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap()
}

fn wait_for_journal(folder: &Path, bytes: usize) {
    let is_there = || {
        fs::metadata(folder.join("journal.csv")).is_ok_and(|journal| journal.len() >= bytes as u64)
    };
    assert!((0..100_000).any(|_| is_there() || {
        std::thread::sleep(Duration::from_millis(1));
        false
    }));
}

#[test]
fn a_sweep_that_is_killed_and_cut_at_random_ends_the_same() {
    let (expected, mut rng, line) = (unbroken(), Rng::new(0), format!("{SWEEP} --out ."));
    for _ in 0..4 {
        let folder = tempfile::tempdir().unwrap();
        for _ in 0..3 {
            let mut sweep = start(folder.path(), &line);
            wait_for_journal(folder.path(), rng.below(30_000));
            sweep.kill().unwrap();
            sweep.wait().unwrap();
        }
        querylab_in(&folder, &line).exits(0).tells("done before");
        assert_eq!(timeless_runs(&folder), expected);
        for file in
            ["journal.csv", "runs.csv", "manifest.json"].map(|name| folder.path().join(name))
        {
            let bytes = fs::read(&file).unwrap();
            fs::write(file, &bytes[..rng.below(bytes.len())]).unwrap();
        }
        querylab_in(&folder, &line).exits(0);
        assert_eq!(timeless_runs(&folder), expected);
    }
}

#[test]
fn a_torn_last_line_is_run_again_and_a_wider_grid_runs_only_what_is_new() {
    let folder = tempfile::tempdir().unwrap();
    let sweep = |rest: &str| {
        querylab_in(
            &folder,
            &format!("sweep --strategy merge --n 9 --out o {rest}"),
        )
        .exits(0)
    };
    sweep("--seeds 3 --dry-run").prints("3 runs: 0 done, 3 to run");
    assert!(!folder.path().join("o").exists());
    sweep("--seeds 3");
    let (journal, before) = (
        folder.path().join("o/journal.csv"),
        rows(folder.path().join("o/runs.csv")),
    );
    sweep("--seeds 5").tells("3 of 5 runs done before");
    assert_eq!(rows(folder.path().join("o/runs.csv"))[..3], before);
    sweep("--seeds 2").tells("3 runs outside this grid kept");
    let text = fs::read_to_string(&journal).unwrap();
    fs::write(&journal, text.trim_end()).unwrap();
    sweep("--seeds 5 --dry-run").prints("5 runs: 4 done, 1 to run");
}

/// A limit on the size of files makes writes fail in the middle of a line, as a full disk does.
#[test]
fn a_full_disk_stops_a_sweep_with_a_message_and_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let limited = format!("trap '' XFSZ; ulimit -f 16; exec '{BINARY}' {SWEEP} --out .");
    Done::of(
        assert_cmd::Command::new("sh")
            .args(["-c", &limited])
            .current_dir(&folder),
    )
    .exits(2)
    .tells("cannot write ./journal.csv");
    assert!(!folder.path().join("runs.csv").exists());
    querylab_in(&folder, &format!("{SWEEP} --out ."))
        .exits(0)
        .tells("done before");
    assert_eq!(timeless_runs(&folder), unbroken());
}

/// Its rows could not be told from those of another build.
#[test]
#[cfg(target_os = "linux")]
fn a_lab_whose_file_is_gone_stores_no_rows() {
    let folder = tempfile::tempdir().unwrap();
    let removed =
        format!("cp '{BINARY}' lab; exec 3<lab; rm lab; exec /proc/self/fd/3 {SWEEP} --out .");
    Done::of(
        assert_cmd::Command::new("sh")
            .args(["-c", &removed])
            .current_dir(&folder),
    )
    .exits(2)
    .tells("cannot read");
    assert!(!folder.path().join("journal.csv").exists());
}

#[test]
fn a_second_sweep_on_the_folder_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = start(
        folder.path(),
        "sweep --strategy brute-force --n 1e5 --seeds 10000 --jobs 1 --out .",
    );
    wait_for_journal(folder.path(), 1);
    let second = querylab_in(&folder, &format!("{SWEEP} --out ."));
    first.kill().unwrap();
    first.wait().unwrap();
    second.exits(2).tells("another sweep");
}

#[test]
fn rows_of_another_build_or_a_changed_program_are_set_aside() {
    let folder = tempfile::tempdir().unwrap();
    let (script, lab) = (folder.path().join("script"), folder.path().join("lab"));
    let sweep = |binary: &Path| {
        let mut sweep = assert_cmd::Command::new(binary);
        sweep
            .args("sweep heights --n 1 --seeds 2 --resume --out . --program".split(' '))
            .arg(format!("mine={} 'say:! 1' await:script", PUPPET.display()));
        Done::of(sweep.current_dir(&folder)).exits(0)
    };
    fs::write(&script, "one").unwrap();
    sweep(BINARY.as_ref());
    sweep(BINARY.as_ref()).tells("4 of 4 runs done before");
    fs::write(&script, "two").unwrap();
    sweep(BINARY.as_ref())
        .tells("2 of 4 runs done before")
        .tells("earlier/runs-1.csv");
    assert!(
        rows(folder.path().join("earlier/runs-1.csv"))
            .iter()
            .map(|row| &row["strategy"])
            .eq(["mine", "mine"])
    );

    // Written by a child, since a file that this process has open for writing could not be run.
    assert!(
        Command::new("sh")
            .args(["-c", "cp \"$0\" \"$1\" && echo >> \"$1\"", BINARY])
            .arg(&lab)
            .status()
            .unwrap()
            .success()
    );
    assert!(
        !sweep(&lab)
            .tells("4 earlier runs by another build")
            .stderr
            .contains("done before")
    );
}

#[test]
fn three_shards_merged_equal_one_sweep() {
    let folder = tempfile::tempdir().unwrap();
    let mut work = Vec::new();
    for shard in 1..=3 {
        querylab_in(
            &folder,
            &format!("{SWEEP} --shard {shard}/3 --out shards/{shard}"),
        )
        .exits(0);
        let rows = rows(folder.path().join(format!("shards/{shard}/runs.csv")));
        work.push((
            rows.len(),
            rows.iter()
                .map(|row| row["queries"].parse::<f64>().unwrap())
                .sum::<f64>(),
        ));
    }
    querylab_in(&folder, "report shards/1 shards/3 --out part")
        .exits(0)
        .tells("shard 2/3 is missing");
    assert!(
        !querylab_in(&folder, "report shards --out all")
            .exits(0)
            .stderr
            .contains("warning")
    );
    assert_eq!(timeless_runs(folder.path().join("all")), unbroken());
    assert_eq!(work.iter().map(|shard| shard.0).sum::<usize>(), 360);
    assert!(
        work.iter()
            .all(|shard| (shard.1 / work[0].1 - 1.0).abs() < 0.05)
    );
}

#[test]
fn a_shard_may_be_empty() {
    let folder = tempfile::tempdir().unwrap();
    for shard in 1..=2 {
        querylab_in(
            &folder,
            &format!("sweep --strategy merge --n 5 --seeds 1 --shard {shard}/2 --out {shard}"),
        )
        .exits(0);
    }
    Done::of(command("report 1 2 --out all").current_dir(&folder))
        .exits(0)
        .tells("1 run recorded");
}
