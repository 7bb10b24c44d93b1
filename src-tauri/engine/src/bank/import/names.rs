//! What people call the parts of a question, in column headings and JSON fields alike.

use super::Role;
use crate::bank::QuestionKind;

const NAMES: &[(Role, &str)] = &[
    (
        Role::Prompt,
        "question questiontext prompt stem q questions text questionbody questiontitle questionstem frage hauptfrage fragetext pergunta perguntas pregunta preguntas domanda enunciado",
    ),
    (
        Role::Options,
        "options choices answers alternatives o opts answeroptions answerchoices possibleanswers optionen opcoes opciones opzioni",
    ),
    (
        Role::Key,
        "correct correctanswer correctanswers answer key answerkey correctoption correctoptions correctchoice correctchoices rightanswer correctindex correctindices correctindexes answerindex correctanswerindex correctoptionindex correctletter correctresponse solution ans c a wahr richtig antwort losung richtigeantwort resposta respostacorreta gabarito respuesta respuestacorrecta reponse bonnereponse risposta rispostacorretta",
    ),
    (
        Role::Wrong,
        "incorrectanswers wronganswers distractors incorrectanswer wronganswer distractor incorrect wrong",
    ),
    (
        Role::Explanation,
        "explanation overallexplanation rationale feedback generalfeedback explanationtoanswer answerexplanation explain why x kommentar erklarung explicacao explicacion explication spiegazione",
    ),
    (Role::Domain, "domain topic category section subject knowledgearea t thema themenblock tema"),
    (Role::Competency, "competency"),
    (Role::Objective, "objective"),
    (Role::Difficulty, "difficulty level"),
    (Role::Reference, "reference references source sources link url documentation"),
    (Role::Id, "id questionid qid"),
    (Role::Kind, "type questiontype"),
    (Role::Picture, "image imageurl picture img"),
];

/// Words that stand before an option's letter or number.
const OPTION_STEMS: &str = "option answer choice answeroption answerchoice alternative opt response aussage antwort opcao alternativa opcion opzione reponse risposta";

/// Lower-case letters and digits, without accents, filler words or a remark in brackets or after a comma.
pub fn fold(name: &str) -> String {
    let name = name.trim();
    let name = name.split(['(', '[', ',']).next().filter(|head| head.trim().len() > 1).unwrap_or(name);
    let name = name.split(" - ").next().unwrap_or(name);
    let plain = |c| match c {
        'à'..='å' => 'a',
        'ç' => 'c',
        'è'..='ë' => 'e',
        'ì'..='ï' => 'i',
        'ò'..='ö' => 'o',
        'ù'..='ü' => 'u',
        c => c,
    };
    let words =
        crate::text::words::words(name).filter(|word| !["the", "of", "html"].contains(&word.as_str()));
    words.collect::<String>().chars().map(plain).collect()
}

/// The role of a folded name, and its rank among that role's names (lower is surer).
pub fn role(folded: &str) -> Option<(Role, usize)> {
    NAMES
        .iter()
        .find_map(|(role, names)| names.split(' ').position(|name| name == folded).map(|rank| (*role, rank)))
}

/// Splits "option2" or "choiceb" into its stem and its label.
pub fn labelled(folded: &str) -> Option<(&str, &str)> {
    let stem = folded.trim_end_matches(|c: char| c.is_ascii_digit());
    if stem.len() < folded.len() {
        return Some(folded.split_at(stem.len()));
    }
    folded.ends_with(|c: char| ('a'..='j').contains(&c)).then(|| folded.split_at(folded.len() - 1))
}

pub fn is_option_stem(stem: &str) -> bool {
    stem.is_empty() || OPTION_STEMS.split(' ').any(|known| known == stem)
}

/// Whether a cell or field ticks an option; `None` when it says neither yes nor no.
pub fn tick(mark: &str) -> Option<bool> {
    match mark.trim().to_lowercase().as_str() {
        "x" | "1" | "true" | "yes" | "y" | "correct" | "right" | "✓" | "✔" | "*" | "wahr" => Some(true),
        "" | "0" | "false" | "no" | "n" | "incorrect" | "wrong" | "-" | "✗" | "falsch" => Some(false),
        _ => None,
    }
}

/// A type that rules out several keys. "Multiple choice" does not: people use it for both kinds.
pub fn single_only(kind: &str) -> Option<QuestionKind> {
    fold(kind).starts_with("single").then_some(QuestionKind::Single)
}
