//! Times each feature through both programs, on a new user's data and a heavy user's. Run by `scripts/bench`.

mod data;

use mcpa_tests::{Candidate, NEW, Window, in_days, root, tool};
use serde_json::json;
use std::{
    collections::HashMap,
    path::Path,
    time::{Duration, Instant},
};

type Times = Vec<(String, f64)>;

/// The files and the date that both programs are timed with.
struct Inputs {
    csv: String,
    backup: String,
    exam_date: String,
}

fn user_from(folder: &Path) -> Candidate {
    let user = Candidate::default();
    tool("cp", &["-r", folder.to_str().unwrap(), &user.path("data")]);
    tool("sync", &[]);
    user
}

/// Medians of whole processes. In a command, `#` stands for the number of the run.
fn command_line(user: &Candidate, Inputs { csv, backup, exam_date }: &Inputs) -> Times {
    let run = |command: &str| {
        let start = Instant::now();
        let output = user.command(&command.split(' ').collect::<Vec<_>>()).output().unwrap();
        assert!(output.status.success(), "{command}: {output:?}");
        start.elapsed().as_secs_f64() * 1000.0
    };
    let mut times = Times::new();
    let mut time = |name: &str, runs: usize, before: &str, command: &str, after: &str| {
        let mut samples: Vec<f64> = (1..=runs)
            .map(|number| {
                let [_, taken, _] = [before, command, after].map(|step| {
                    if step.is_empty() { 0.0 } else { run(&step.replace('#', &number.to_string())) }
                });
                taken
            })
            .collect();
        samples.sort_by(f64::total_cmp);
        times.push((name.to_owned(), samples[runs / 2]));
    };
    time("Start an exam", 5, "", "exam start", "exam discard");
    time("Bare call with one commit", 21, "", "settings name=#", "");
    run("exam start");
    time("Answer, on disk", 21, "", "exam answer #=A", "");
    time("Next question", 21, "", "exam show #", "");
    run("exam discard");
    time("Finish and grade", 3, "exam start", "exam finish", "");
    for (name, command) in [
        ("Result", "result"),
        ("Progress", "progress"),
        ("History", "history"),
        ("Search", "search token"),
        ("Compare", "compare"),
        ("Learn", "topics"),
        ("Lesson", "lesson tool-errors"),
        ("Walkthrough", "walkthrough calling-a-tool"),
        ("Banks", "bank list"),
        ("Export the built-in bank", "bank export mcpa-bank"),
    ] {
        time(name, 11, "", command, "");
    }
    time("Plan over 120 days", 11, &format!("settings examDate={exam_date}"), "plan", "settings examDate=");
    for (name, command) in [
        ("Score report", "report"),
        ("Full report", "report --full"),
        ("Paper exam", "paper"),
        ("Revision sheet", "sheet revisions"),
        ("Quick reference", "sheet reference"),
        ("Course as a book", "sheet course"),
        ("Last-evening sheet", "sheet mine"),
        ("Export results", "export results"),
        ("Export answers", "export answers"),
        ("Backup", "backup"),
    ] {
        time(name, 5, "", &format!("{command} --force -o out"), "");
    }
    if user.json(&["bank", "list"]).as_array().unwrap().len() > 2 {
        time("Search 50,000 imported questions", 5, "", "search pkce --bank large", "");
        time("Search those for a word that a third have", 5, "", "search token --bank large", "");
        time("Start an exam from those", 5, "", "exam start --bank large", "exam discard");
    }
    time("Import 5,000 rows", 3, "", &format!("bank import {csv} --id line#"), "");
    time("Merge 1,000 attempts", 1, "", &format!("merge {backup}"), "");

    times
}

fn window(user: &Candidate, Inputs { csv, backup, exam_date }: &Inputs) -> Times {
    let window = Window::open(user);
    window.script(&std::fs::read_to_string(root().join("scripts/benchmark/page.js")).unwrap(), json!(null));
    let times = window.script(
        "return Object.entries(await measure(args))",
        json!({ "folder": user.path(""), "csv": csv, "backup": backup, "examDate": exam_date }),
    );
    serde_json::from_value(times).unwrap()
}

/// Percent of one core that the window and its web processes use in an exam that nobody touches.
fn idle_percent(user: &Candidate) -> f64 {
    const WATCHED: Duration = Duration::from_secs(30);
    user.json(&["exam", "start"]);
    let window = Window::open(user);
    let processes = format!("{} {}", window.pid(), tool("pgrep", &["-P", &window.pid()]));
    let busy_ns = || -> f64 {
        let threads = processes
            .split_whitespace()
            .flat_map(|pid| std::fs::read_dir(format!("/proc/{pid}/task")).unwrap());
        threads
            .filter_map(|thread| {
                std::fs::read_to_string(thread.ok()?.path().join("schedstat"))
                    .ok()?
                    .split(' ')
                    .next()?
                    .parse::<f64>()
                    .ok()
            })
            .sum()
    };
    // Long enough for the threads of the start-up to end, which would take their time with them.
    std::thread::sleep(WATCHED / 2);
    let before = busy_ns();
    std::thread::sleep(WATCHED);
    100.0 * (busy_ns() - before) / WATCHED.as_nanos() as f64
}

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let (work, seed) = (Path::new(&arguments[1]), arguments[2].parse().unwrap());
    data::make(work, seed);
    let sat = user_from(&work.join("new"));
    sat.sit(&[], NEW, |at| at % 4 == 0);
    tool("cp", &["-r", &sat.path("data"), work.join("sat").to_str().unwrap()]);

    let path = |name: &str| work.join(name).display().to_string();

    let inputs =
        Inputs { csv: path("small.csv"), backup: path("heavy.db"), exam_date: in_days(120).to_string() };
    let columns = [(window as fn(&Candidate, &Inputs) -> Times), command_line]
        .map(|interface| ["new", "heavy"].map(|name| interface(&user_from(&work.join(name)), &inputs)));
    let by_name: Vec<HashMap<&String, &f64>> =
        columns.iter().flatten().map(|times| times.iter().map(|(name, ms)| (name, ms)).collect()).collect();
    println!(
        "Seed {seed}. Milliseconds.\n\n| What | Window, new | Window, heavy | Command, new | Command, heavy |\n|---|---:|---:|---:|---:|"
    );
    for (name, _) in &columns[0][1] {
        let cells: Vec<String> = by_name
            .iter()
            .map(|times| {
                times.get(name).map_or_else(String::new, |ms| format!("{ms:.*}", usize::from(**ms < 10.0)))
            })
            .collect();
        println!("| {name} | {} |", cells.join(" | "));
    }
    println!("\nAn idle exam uses {:.2}% of a core.", idle_percent(&user_from(&work.join("new"))));
}
