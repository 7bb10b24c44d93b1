//! Every call, with how it runs and what it may do during an exam.
//! The list gives `App`'s methods with their guards, the page's dispatch and the page's types.

use super::{
    Access::{self, Anytime, OutsideExam},
    App,
    banks::{BankChange, BankExport, BankView},
    compare::{ChangeDetail, Comparison},
    course::{ChecklistGroup, Lesson, LessonCheck, LessonText, Outline, PageView, TopicView},
    documents::{Document, Saved},
    flashcards::{DeckPick, Decks, FlashcardView},
    import_preview::{Preview, PreviewPage},
    imports::Imported,
    merge::Merged,
    paper::Paper,
    play::Pulse,
    practice::Pick,
    progress::{Home, Progress},
    questions::{Found, QuestionView},
    results::RegradeOffer,
    search::Hit,
    settings::{Overview, Settings},
    sitting::SittingView,
    start::{ExamOffer, ExamRequest},
    walkthroughs::{Transcript, WalkthroughEntry, WalkthroughView},
};
use crate::{
    AttemptId, Error, QuestionKey, Result,
    bank::{Annotations, check::Problem, correction::Edit},
    content::changes::{Change, ChangeQuery},
    exam::{attempt::Step, result::Listed},
    import::ImportOptions,
    output::Destination,
    report::{model::ResultView, own_sheet::OwnSheet, pdf::PaperSize},
    study::{
        filter::{Counts, Filter},
        milestone::Milestone,
        plan::Plan,
        review::Recall,
    },
};
use serde::Deserialize;
use serde_json::{Map, Value};
use std::path::PathBuf;

/// `read` and `write` run the action of that name in one transaction.
/// `own` is for what `App` does itself, because it holds steps back or works on whole files.
macro_rules! method {
    (own $($written_by_hand:tt)*) => {};
    ($transaction:ident $access:ident $name:ident($($argument:ident: $kind:ty),*) -> $reply:ty) => {
        pub fn $name(&self, $($argument: $kind),*) -> Result<$reply> {
            self.$transaction($access, |app| app.$name($($argument),*))
        }
    };
}

macro_rules! calls {
    (
        page { $($how:ident $access:ident $name:ident($($argument:ident: $kind:ty),*) -> $reply:ty;)* }
        programs { $($how_too:ident $access_too:ident $name_too:ident $arguments_too:tt -> $reply_too:ty;)* }
    ) => {
        impl App {
            $(method!($how $access $name($($argument: $kind),*) -> $reply);)*
            $(method!($how_too $access_too $name_too $arguments_too -> $reply_too);)*
        }

        pub const PAGE_CALLS: &[(&str, Access)] = &[$((stringify!($name), $access)),*];

        /// Runs the named call with its JSON arguments, and returns its reply as JSON.
        pub fn dispatch(app: &App, name: &str, arguments: Value) -> Result<String> {
            match name {
                $(stringify!($name) => {
                    #[derive(Deserialize)]
                    struct Arguments { $($argument: $kind),* }
                    let Arguments { $($argument),* } = serde_json::from_value(arguments).map_err(Error::internal)?;
                    let reply: $reply = app.$name($($argument),*)?;
                    serde_json::to_string(&reply).map_err(Error::internal)
                })*
                _ => Err(Error::internal(format!("there is no call \"{name}\""))),
            }
        }

        #[cfg(test)]
        fn signatures(types: &mut super::bindings::Declarations) -> Vec<String> {
            vec![$({
                let arguments: &[String] = &[$(format!("{}: {}", stringify!($argument), types.name::<$kind>())),*];
                format!("  {}: {{ takes: {{ {} }}; gives: {} }};", stringify!($name), arguments.join("; "), types.name::<$reply>())
            }),*]
        }
    };
}

calls! {
    page {
        read Anytime overview() -> Overview;
        write Anytime change_settings(changes: Map<String, Value>) -> Settings;
        read Anytime home() -> Home;
        read Anytime plan() -> Plan;
        read Anytime due() -> usize;
        read Anytime progress(revision: Option<String>) -> Progress;
        read Anytime exam_offer(request: ExamRequest) -> ExamOffer;
        write OutsideExam start_exam(request: ExamRequest) -> AttemptId;
        read Anytime papers() -> Vec<Paper>;
        write OutsideExam enter_paper(code: String, answers: Vec<Step>, timed: bool) -> AttemptId;
        write OutsideExam forget_paper(code: String) -> ();
        read Anytime practice_counts(filter: Filter) -> Counts;
        write OutsideExam start_practice(pick: Pick, length: usize, timed: bool) -> AttemptId;
        own Anytime sitting(attempt: AttemptId) -> SittingView;
        own Anytime take_steps(attempt: AttemptId, steps: Vec<Step>) -> Pulse;
        own OutsideExam feedback(attempt: AttemptId, number: usize) -> QuestionView;
        write Anytime finish(attempt: AttemptId) -> bool;
        write Anytime discard(attempt: AttemptId) -> ();
        read Anytime history(skip: usize, limit: Option<usize>) -> Vec<Listed>;
        read Anytime exam_history(skip: usize, limit: Option<usize>) -> Vec<Listed>;
        read OutsideExam result(attempt: AttemptId) -> ResultView;
        write OutsideExam review(attempt: AttemptId, numbers: Vec<usize>) -> Vec<QuestionView>;
        write OutsideExam set_excluded(attempt: AttemptId, excluded: bool) -> ();
        write OutsideExam regrade(only: Option<AttemptId>, apply: bool) -> Vec<RegradeOffer>;
        write OutsideExam browse(filter: Filter, words: String, skip: usize) -> Found;
        write OutsideExam browse_counts(filter: Filter, words: String) -> Counts;
        write OutsideExam search(words: String) -> Vec<Hit>;
        write OutsideExam question(question: QuestionKey) -> QuestionView;
        write Anytime annotate(question: QuestionKey, annotations: Annotations) -> ();
        write OutsideExam bug_report(question: QuestionKey) -> String;
        write OutsideExam draft_correction(question: QuestionKey, revision: Option<String>) -> Edit;
        write OutsideExam correct(question: QuestionKey, edit: Option<Edit>) -> ();
        read OutsideExam compare(query: ChangeQuery) -> Comparison;
        read OutsideExam change(id: String) -> ChangeDetail;
        read OutsideExam outline() -> Outline;
        read OutsideExam lesson(topic: String, revision: Option<String>) -> Lesson;
        write OutsideExam lesson_checks(topic: String, revision: Option<String>) -> Vec<LessonCheck>;
        write OutsideExam answer_check(question: QuestionKey, letters: Vec<char>, revision: Option<String>) -> QuestionView;
        read OutsideExam page(id: String) -> PageView;
        read OutsideExam walkthroughs() -> Vec<WalkthroughEntry>;
        read OutsideExam walkthrough(id: String) -> WalkthroughView;
        write Anytime set_milestone(milestone: Milestone, on: bool) -> ();
        read OutsideExam checklist() -> Vec<ChecklistGroup>;
        read OutsideExam decks(revision: Option<String>) -> Decks;
        read OutsideExam flashcards(pick: DeckPick, revision: Option<String>) -> Vec<FlashcardView>;
        write OutsideExam rate_flashcard(id: String, revision: String, recall: Recall) -> ();
        read Anytime banks() -> Vec<BankView>;
        read OutsideExam check_bank(id: String) -> Vec<Problem>;
        write OutsideExam change_bank(id: String, change: BankChange) -> ();
        write OutsideExam remove_bank(id: String) -> ();
        read OutsideExam preview_import(path: PathBuf, options: ImportOptions) -> Preview;
        read OutsideExam preview_page(path: PathBuf, options: ImportOptions, skip: usize) -> PreviewPage;
        read OutsideExam check_file(path: PathBuf, options: ImportOptions) -> Vec<Problem>;
        write OutsideExam import(paths: Vec<PathBuf>, options: ImportOptions) -> Vec<Imported>;
        write OutsideExam save(document: Document, destination: Destination, size: Option<PaperSize>) -> Saved;
        own Anytime back_up(destination: Destination) -> Saved;
        own OutsideExam merge_offer(file: PathBuf) -> Merged;
        own OutsideExam merge(file: PathBuf) -> Merged;
    }
    programs {
        read Anytime settings() -> Settings;
        read Anytime settings_damage() -> Option<String>;
        read Anytime running_exam() -> AttemptId;
        write Anytime show(attempt: AttemptId, number: Option<usize>) -> SittingView;
        write Anytime finish_exam() -> AttemptId;
        read OutsideExam latest_attempt() -> AttemptId;
        read OutsideExam changes(query: &ChangeQuery) -> Vec<Change>;
        read Anytime topics(revision: Option<String>) -> Vec<TopicView>;
        read OutsideExam lesson_text(topic: &str, revision: Option<&str>) -> LessonText;
        read OutsideExam transcript(id: &str, revision: Option<&str>) -> Transcript;
        read OutsideExam own_sheet() -> OwnSheet;
        read OutsideExam export_bank(id: &str) -> BankExport;
        write OutsideExam index_some() -> bool;
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_committed_bindings_are_current() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../ui/bindings/engine.d.ts");
        let bindings = crate::app::bindings::bindings(super::signatures);
        if std::env::var_os("UPDATE_BINDINGS").is_some() {
            std::fs::write(path, &bindings).unwrap();
        }
        assert!(
            std::fs::read_to_string(path).unwrap() == bindings,
            "run: UPDATE_BINDINGS=1 cargo test -p mcpa-engine bindings"
        );
    }
}
