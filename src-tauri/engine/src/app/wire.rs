//! The calls that the window's page may make. One list gives both the dispatch and the page's types.

use super::{
    App, Marks,
    banks::{BankChange, BankView},
    compare::{ChangeDetail, Comparison},
    documents::{Document, Saved},
    guide::{ChecklistGroup, Deck, GuideEntry, GuidePage},
    imports::{Imported, Preview},
    practice::Pick,
    progress::{Home, Progress},
    questions::{Found, QuestionView},
    results::RegradeOffer,
    settings::{Overview, Settings},
    sitting::{Pulse, SittingView, Tick},
    start::{ExamOffer, ExamRequest},
};
use crate::{
    AttemptId, Error, QuestionKey, Result,
    bank::{check::Problem, correction::Edit, import::ImportOptions},
    exam::attempt::Step,
    report::{
        model::{Listed, ResultView},
        output::Destination,
        pdf::PaperSize,
    },
    study::{
        changes::ChangeQuery,
        filter::{Counts, Filter},
        review::Recall,
    },
};
use serde::Deserialize;
use serde_json::{Map, Value};
use std::{
    any::TypeId,
    collections::{BTreeMap, HashSet},
    path::PathBuf,
};
use ts_rs::{Config, TS, TypeVisitor};

macro_rules! calls {
    ($($name:ident($($argument:ident: $kind:ty),*) -> $reply:ty;)*) => {
        /// Runs the named action with its JSON arguments, and returns its reply as JSON.
        pub fn dispatch(app: &App, name: &str, arguments: Value) -> Result<String> {
            let unusable = |cause: serde_json::Error| Error::refused(format!("That value cannot be used: {cause}."));
            match name {
                $(stringify!($name) => {
                    #[derive(Deserialize)]
                    struct Arguments { $($argument: $kind),* }
                    let Arguments { $($argument),* } = serde_json::from_value(arguments).map_err(unusable)?;
                    let reply: $reply = app.$name($($argument),*)?;
                    serde_json::to_string(&reply).map_err(unusable)
                })*
                _ => Err(Error::refused(format!("There is no action \"{name}\"."))),
            }
        }

        fn signatures(types: &mut Declarations) -> Vec<String> {
            vec![$({
                let arguments: &[String] = &[$(format!("{}: {}", stringify!($argument), types.name::<$kind>())),*];
                format!("  {}: {{ takes: {{ {} }}; gives: {} }};", stringify!($name), arguments.join("; "), types.name::<$reply>())
            }),*]
        }
    };
}

calls! {
    overview() -> Overview;
    change_settings(changes: Map<String, Value>) -> Settings;
    home() -> Home;
    due() -> usize;
    progress(revision: Option<String>) -> Progress;
    exam_offer(request: ExamRequest) -> ExamOffer;
    start_exam(request: ExamRequest) -> AttemptId;
    practice_counts(filter: Filter) -> Counts;
    start_practice(pick: Pick, length: usize, timed: bool) -> AttemptId;
    sitting(attempt: AttemptId) -> SittingView;
    take_steps(attempt: AttemptId, steps: Vec<Step>) -> Pulse;
    feedback(attempt: AttemptId, number: usize) -> QuestionView;
    finish(attempt: AttemptId) -> bool;
    discard(attempt: AttemptId) -> ();
    history(skip: usize, limit: Option<usize>) -> Vec<Listed>;
    result(attempt: AttemptId) -> ResultView;
    review(attempt: AttemptId, numbers: Vec<usize>) -> Vec<QuestionView>;
    set_excluded(attempt: AttemptId, excluded: bool) -> ();
    regrade(only: Option<AttemptId>, apply: bool) -> Vec<RegradeOffer>;
    browse(filter: Filter, words: String, skip: usize) -> Found;
    question(question: QuestionKey) -> QuestionView;
    set_marks(question: QuestionKey, marks: Marks) -> ();
    bug_report(question: QuestionKey) -> String;
    draft_correction(question: QuestionKey, revision: Option<String>) -> Edit;
    correct(question: QuestionKey, edit: Option<Edit>) -> ();
    compare(query: ChangeQuery) -> Comparison;
    change(id: String) -> ChangeDetail;
    guide(words: String) -> Vec<GuideEntry>;
    guide_page(id: String) -> GuidePage;
    set_mark(mark: String, on: bool) -> ();
    checklist() -> Vec<ChecklistGroup>;
    flashcards(page: Option<String>, revision: Option<String>) -> Deck;
    rate_flashcard(id: String, revision: String, recall: Recall) -> ();
    banks() -> Vec<BankView>;
    check_bank(id: String) -> Vec<Problem>;
    change_bank(id: String, change: BankChange) -> ();
    remove_bank(id: String) -> ();
    preview_import(path: PathBuf, options: ImportOptions) -> Preview;
    check_file(path: PathBuf, options: ImportOptions) -> Vec<Problem>;
    import(paths: Vec<PathBuf>, options: ImportOptions) -> Vec<Imported>;
    save(document: Document, destination: Destination, size: Option<PaperSize>) -> Saved;

}

struct Declarations {
    config: Config,
    visited: HashSet<TypeId>,
    by_name: BTreeMap<String, String>,
}

impl Declarations {
    fn name<T: TS + 'static>(&mut self) -> String {
        self.visit::<T>();
        T::name(&self.config)
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if self.visited.insert(TypeId::of::<T>()) {
            self.by_name.extend(T::output_path().map(|_| (T::ident(&self.config), T::decl(&self.config))));
            T::visit_dependencies(self);
            T::visit_generics(self);
        }
    }
}

/// The text of `ui/bindings/engine.d.ts`.
pub fn bindings() -> String {
    let mut types = Declarations {
        config: Config::new().with_large_int("number"),
        visited: HashSet::new(),
        by_name: BTreeMap::new(),
    };
    let calls = signatures(&mut types).join("\n");
    types.visit::<Error>();
    types.visit::<Tick>();
    let declarations: Vec<String> = types.by_name.into_values().collect();
    format!(
        "// Generated from the engine's types: UPDATE_BINDINGS=1 cargo test -p mcpa-engine bindings\ndeclare namespace E {{\n{}\ninterface Calls {{\n{calls}\n}}\n}}\n",
        declarations.join("\n")
    )
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_committed_bindings_are_current() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../ui/bindings/engine.d.ts");
        if std::env::var_os("UPDATE_BINDINGS").is_some() {
            std::fs::write(path, super::bindings()).unwrap();
        }
        assert!(
            std::fs::read_to_string(path).unwrap() == super::bindings(),
            "run: UPDATE_BINDINGS=1 cargo test -p mcpa-engine bindings"
        );
    }
}
