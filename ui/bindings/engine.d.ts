// Generated from the engine's types: UPDATE_BINDINGS=1 cargo test -p mcpa-engine bindings
declare namespace E {
type Annotations = { bookmarked: boolean, 
/**
 * "This looks wrong", which keeps it out of draws.
 */
reported: boolean, note: string, };
type Answered = { regrade: Regrade | null, number: number, id: string, domain: string | null, competency: string | null, right: boolean, selected: Array<string>, key: Array<string>, 
/**
 * The revisions under which the given answer is right.
 */
rightUnder: Array<string>, flagged: boolean, sure: boolean | null, spentMs: number, };
type Asked = { number: number, choose: number, revision: string | null, prompt: Array<Block>, options: Array<Array<Block>>, selected: Array<string>, struck: Array<string>, flagged: boolean, sure: boolean | null, checked: boolean, };
type AttemptId = number;
type BankChange = { title?: string, enabled?: boolean, 
/**
 * Whether full exams draw from it.
 */
joined?: boolean, };
type BankKind = "diagnostic" | "pool";
type BankView = { id: string, 
/**
 * With the id added, where another bank has the same.
 */
title: string, kind: BankKind, questions: number, builtIn: boolean, enabled: boolean, joined: boolean, 
/**
 * How many questions list each revision.
 */
revisions: { [key in string]: number }, };
type Blank = { options: number, choose: number, };
type Block = { "kind": "paragraph", spans: Array<Span>, } | { "kind": "heading", level: number, spans: Array<Span>, } | { "kind": "code", language: string, lines: Array<Array<Span>>, } | { "kind": "list", start: number | null, items: Array<Array<Block>>, } | { "kind": "quote", blocks: Array<Block>, } | { "kind": "table", head: Array<Array<Span>>, rows: Array<Array<Array<Span>>>, };
type Blueprint = { questions: number, minutes: number, passPercent: number, alertMinutes: Array<number>, examPage: string, domains: Array<Domain>, };
type ChangeDetail = { questions: Found, lesson: Titled | null, walkthroughs: Array<Titled>, id: string, title: string, area: string, relevance: Relevance, kind: ChangeKind, learnFirst: number | null, why: Array<Block>, 
/**
 * Oldest revision first.
 */
sides: Array<Side>, };
type ChangeKind = "added" | "changed" | "deprecated" | "removed";
type ChangeQuery = { words?: string, area?: string, domain?: string, relevance?: Relevance, };
type ChangeView = { id: string, title: string, area: string, relevance: Relevance, kind: ChangeKind, learnFirst: number | null, why: Array<Block>, 
/**
 * Oldest revision first.
 */
sides: Array<Side>, };
type ChapterView<T> = { id: string, title: string, topics: Array<T>, };
type ChecklistGroup = { 
/**
 * The measured accuracy in this competency.
 */
part: Part, skills: Array<Skill>, };
type Code = "refused" | "examRunning" | "notRunning" | "unreadable" | "needsInput" | "fileExists" | "storage" | "damagedDatabase" | "newerDatabase" | "cancelled" | "internal";
type Column = { heading: string, example: string, role: Role, };
type Comparison = { 
/**
 * Without their messages, which `change` gives.
 */
changes: Array<ChangeView>, total: number, myths: Array<MythView>, areas: Array<string>, 
/**
 * Whether the user has said that they know the ones to learn first.
 */
learnt: boolean, };
type Competency = { id: string, title: string, };
type Counts = { matching: number, 
/**
 * Matching, but held back for mock exams.
 */
reserved: number, domains: { [key in string]: number }, competencies: { [key in string]: number }, topics: { [key in string]: number }, difficulties: { [key in string]: number }, statuses: { [key in Status]?: number }, 
/**
 * Deep questions that the other choices match.
 */
deep: number, };
type Deck = { id: string, title: string, total: number, due: number, new: number, };
type DeckPick = { "kind": "daily", most: number | null, } | { "kind": "domain", id: string, } | { "kind": "again", id: string, };
type Decks = { 
/**
 * How many cards are left of today's portion.
 */
daily: number, 
/**
 * The weakest domain first.
 */
decks: Array<Deck>, };
type Destination = { path: string, overwrite: boolean, };
type Detail = "summary" | "missed" | "full";
type Diagnosis = { revision: string, 
/**
 * Wrong answers that are right under it.
 */
misses: number, 
/**
 * The catalogue entries behind those answers.
 */
changes: Array<string>, 
/**
 * On the questions that are valid under both.
 */
asSat: Tally, underIt: Tally, };
type Diagram = { "kind": "sequence", title: string, parties: Array<string>, messages: Array<Message>, } | { "kind": "zones", title: string, zones: Array<Zone>, } | { "kind": "weights" };
type Domain = { id: string, title: string, 
/**
 * Percent of the exam.
 */
weight: number, competencies: Array<Competency>, };
type Edit = { revision: string | null, 
/**
 * Whether the key and explanation are for every revision that the question lists.
 */
everyRevision: boolean, prompt: string, options: Array<string>, correct: Array<number>, explanation: string, };
type EndedBy = "candidate" | "clock" | "paper";
type Entry = { question: QuestionKey, 
/**
 * None while the question is unseen.
 */
excerpt: string | null, topic: string | null, flips: boolean, deep: boolean, retired: boolean, missed: boolean, bookmarked: boolean, reported: boolean, };
type ExamOffer = { questions: number, limitMs: number | null, unseen: number, 
/**
 * Its time or its deep questions keep it from counting towards readiness.
 */
isUncounted: boolean, revision: string | null, };
type ExamRequest = { 
/**
 * A blueprint exam when absent.
 */
bank?: string, revision?: string, 
/**
 * Core for a blueprint exam, and all for a bank, when absent.
 */
level?: Levels, questions?: number, timeMs?: number, extraTime?: ExtraTime, examDay?: boolean, name?: string, seed?: number, };
type ExchangeView = { revision: string, recorded: boolean, steps: Array<MoveView>, };
type Explained = { id: string, 
/**
 * None when the question was only looked at.
 */
selected: Array<string> | null, 
/**
 * The revision in which it was asked comes first.
 */
teachings: Array<Teaching>, flips: boolean, deep: boolean, objective: string | null, domain: Titled | null, 
/**
 * Its topic's lesson, else the first of its competency.
 */
lesson: Titled | null, change: Titled | null, prompt: Array<Block>, options: Array<Array<Block>>, };
type Export = { "kind": "report", attempt: AttemptId, detail: Detail, } | { "kind": "paper", request: ExamRequest, } | { "kind": "revisions", query: ChangeQuery, } | { "kind": "reference", revision: string | null, } | { "kind": "course", revision: string | null, } | { "kind": "mine" } | { "kind": "results" } | { "kind": "answers" } | { "kind": "ankiQuestions", filter: Filter, words: string, } | { "kind": "ankiChanges", query: ChangeQuery, } | { "kind": "bank", id: string, } | { "kind": "template" };
type ExtraTime = number;
type Failure = { code: Code, message: string, need: Need | null, };
type Filter = { 
/**
 * The built-in questions when absent.
 */
bank?: string, 
/**
 * The toggle's when absent.
 */
revision?: string, domain?: string, competency?: string, topic?: string, 
/**
 * All when absent.
 */
level?: Levels, difficulty?: string, status?: Status, change?: string, };
type Finding = { headline: string, scores: string, misses: number, changes: Array<Titled>, };
type FlashcardView = { lesson: Titled, id: string, topic: string, front: Array<Span>, 
/**
 * Each part with its heading.
 */
back: Array<[string, Array<Span>]>, };
type Found = { 
/**
 * Seen questions first.
 */
entries: Array<Entry>, total: number, unseen: number, 
/**
 * Matches that are held back for mock exams, and not listed.
 */
reserved: number, pageSize: number, };
type Hit = { kind: HitKind, id: string, title: string, passage: string, };
type HitKind = "lesson" | "term" | "walkthrough" | "page" | "change" | "question";
type Home = { plan: Plan, 
/**
 * The titles of the topics that the plan leaves out.
 */
leftOut: Array<Titled>, 
/**
 * Printed exams whose answers have not been entered.
 */
papers: number, latest: Listed | null, revision: string, readiness: Readiness | null, 
/**
 * First-seen answers still to give before there is a readiness figure.
 */
answersLacking: number, 
/**
 * The score that passes a full exam.
 */
needed: number, due: number, };
type ImportOptions = { id?: string, 
/**
 * For the questions that state none. Empty withdraws the one stated before.
 */
revision?: string, 
/**
 * For the keys that are in doubt.
 */
keys?: KeyStyle, 
/**
 * For one sheet or file each, by the name that it was asked about under.
 */
keysIn?: { [key in string]: KeyStyle }, 
/**
 * Roles by column heading, or by column number counted from 1.
 */
columns?: { [key in string]: Role }, noHeader?: boolean, 
/**
 * From the file's topics to the exam's domains. Empty withdraws the one stated before.
 */
domains?: { [key in string]: string }, join?: boolean, replace?: boolean, 
/**
 * Forgets how the keys and columns were read before.
 */
askAgain?: boolean, };
type Imported = { id: string, skipped: Array<Skipped>, notes: Array<string>, 
/**
 * Corrections that do not fit the new edition.
 */
conflicts: Array<string>, added: number, updated: number, unchanged: number, removed: number, };
type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;
type KeyReading = { style: KeyStyle, label: string, answer: string, };
type KeyStyle = "letter" | "fromZero" | "fromOne" | "text";
type Lesson = { revision: string, chapter: string, read: boolean, needs: Array<Titled>, previous: Titled | null, next: Titled | null, walkthroughs: Array<Titled>, 
/**
 * It reads differently under another revision.
 */
differs: boolean, id: string, title: string, pieces: Array<Piece>, 
/**
 * Those that the text's spans name.
 */
terms: Array<TermView>, sources: Array<Block>, };
type LessonCheck = { question: QuestionKey, choose: number, prompt: Array<Block>, options: Array<Array<Block>>, };
type Levels = "core" | "deep" | "all";
type Listed = { attempt: AttemptId, finishedAt: number, regraded: Score | null, regradedCorrect: number | null, 
/**
 * Wrong answers that are right under another revision.
 */
confusions: number, usedMs: number, awayMs: number, 
/**
 * Left out of readiness, trends and review.
 */
excluded: boolean, isPassOrFail: boolean, mode: Mode, source: Source, title: string, 
/**
 * None when the bank does not state one, or when practice mixes them.
 */
revision: string | null, 
/**
 * With any extra time included.
 */
limitMs: number | null, extraTime: ExtraTime, 
/**
 * An exam on the built-in questions at the real pace, which is what readiness rests on.
 */
isMock: boolean, passPercent: number, examDay: boolean, name: string, 
/**
 * The topic that a practice set was chosen by.
 */
topic: string | null, percent: number, passed: boolean, correct: number, total: number, };
type Merged = { attempts: number, 
/**
 * Everything that is added, in words. It is empty if the backup holds nothing new.
 */
additions: Array<string>, 
/**
 * What is left out, or stays as it is here.
 */
remarks: Array<string>, 
/**
 * Where the data from before is; None until the merge is done.
 */
kept: string | null, };
type Message = { from: number, to: number, label: string, reply: boolean, };
type Milestone = { "kind": "read", topic: string, } | { "kind": "ticked", topic: string, } | { "kind": "changes" } | { "kind": "sheet" };
type Mode = "exam" | "practice" | "block";
type MoveView = { from: string, to: string, label: string, note: Array<Block>, wire: Array<WireLine>, };
type MythView = { belief: Array<Block>, truth: Array<Block>, references: Array<Span>, };
type Need = { "kind": "keys", readings: Array<KeyReading>, part: string | null, } | { "kind": "columns", columns: Array<Column>, } | { "kind": "replace", id: string, };
type Outline = { chapters: Array<ChapterView<TopicEntry>>, 
/**
 * The quick reference, the glossary and exam day.
 */
pages: Array<Titled>, 
/**
 * The first lesson that is not read.
 */
next: Titled | null, };
type Overview = { settings: Settings, blueprint: Blueprint, revisions: Revisions, exam: AttemptId | null, practice: AttemptId | null, 
/**
 * An exam that was found expired and graded, which the user has not been shown.
 */
justExpired: AttemptId | null, 
/**
 * Something that the user should be told.
 */
notice: string | null, dataFolder: string, version: string, };
type PageView = { id: string, title: string, pieces: Array<Piece>, 
/**
 * Those that the text's spans name.
 */
terms: Array<TermView>, sources: Array<Block>, };
type Paper = { code: string, title: string, printedAt: number, limitMs: number | null, 
/**
 * Whether keeping to the time makes it count towards readiness.
 */
isMock: boolean, questions: Array<Blank>, };
type PaperSize = "a4" | "letter";
type Part = { id: string, title: string, 
/**
 * Percent of the real exam, for its domains.
 */
weight: number | null, percent: number, correct: number, total: number, };
type Piece = { "kind": "text", blocks: Array<Block>, } | { "kind": "diagram", diagram: Diagram, };
type Plan = { 
/**
 * Every day from today to the exam.
 */
days: Array<PlanDay>, 
/**
 * The topics that there is no time for.
 */
leftOut: Array<string>, 
/**
 * How much more time they would take.
 */
minutesShort: number, daysToExam: number | null, minutesPerDay: number, 
/**
 * The first step that is not done, which may be tomorrow's.
 */
next: PlanStep | null, isTodayDone: boolean, };
type PlanDay = { date: string, minutes: number, 
/**
 * A mock or the diagnostic makes it longer than the user's minutes.
 */
isLong: boolean, isExamDay: boolean, steps: Array<PlanStep>, };
type PlanStep = { kind: StepKind, topic: string | null, title: string, minutes: number, 
/**
 * Questions or flashcards.
 */
items: number, done: boolean, };
type PracticePick = { "kind": "filtered", filter: Filter, } | { "kind": "due" } | { "kind": "topic", id: string, } | { "kind": "mix" } | { "kind": "misses", attempt: AttemptId, } | { "kind": "migration", change: string | null, };
type Preview = { id: string, title: string, questions: number, skipped: number, firstPage: PreviewPage, notes: Array<string>, 
/**
 * What the user has stated, now or for the bank that this updates.
 */
stated: ImportOptions, 
/**
 * Whether it has questions whose revision is left to the user.
 */
asksRevision: boolean, joined: boolean, 
/**
 * Why it cannot join full exams.
 */
barToJoining: string | null, 
/**
 * Those that are not domains of the exam, with their counts.
 */
topics: { [key in string]: number }, 
/**
 * The title of the bank that has this id already.
 */
existing: string | null, 
/**
 * Set when it may be another bank all the same, so that the user must choose: an id that no bank has.
 */
freeId: string | null, };
type PreviewPage = { skipped: Array<Skipped>, questions: Array<Previewed>, size: number, };
type Previewed = { place: string, question: Explained, };
type Problem = { 
/**
 * None for a problem of the whole bank.
 */
question: string | null, rule: string, severity: Severity, message: string, };
type Progress = { 
/**
 * The revision of everything below.
 */
shownRevision: string, 
/**
 * Oldest first.
 */
trend: Array<Listed>, answers: number, domains: Array<Part>, competencies: Array<Part>, weakest: Array<Weakness>, 
/**
 * The syllabus, with the state of each topic.
 */
chapters: Array<ChapterView<TopicView>>, 
/**
 * The topics being learnt that cost most marks.
 */
weakTopics: Array<TopicView>, 
/**
 * Among the latest answers, those marked sure and those marked unsure.
 */
whenSure: Part, whenUnsure: Part, seen: number, bankSize: number, 
/**
 * Per question, in the exams of the trend.
 */
paceMs: number | null, allowedPaceMs: number, revision: string, readiness: Readiness | null, 
/**
 * First-seen answers still to give before there is a readiness figure.
 */
answersLacking: number, 
/**
 * The score that passes a full exam.
 */
needed: number, due: number, };
type Pulse = { attempt: AttemptId, remainingMs: number | null, 
/**
 * How many questions an even pace would have answered by now.
 */
onPace: number | null, 
/**
 * It grows when mixed practice follows up a miss.
 */
length: number, unsaved: boolean, 
/**
 * Why nothing can be written.
 */
trouble: string | null, };
type QuestionKey = number;
type QuestionView = { question: QuestionKey, bank: string, annotations: Annotations, corrected: boolean, conflict: string | null, id: string, 
/**
 * None when the question was only looked at.
 */
selected: Array<string> | null, 
/**
 * The revision in which it was asked comes first.
 */
teachings: Array<Teaching>, flips: boolean, deep: boolean, objective: string | null, domain: Titled | null, 
/**
 * Its topic's lesson, else the first of its competency.
 */
lesson: Titled | null, change: Titled | null, prompt: Array<Block>, options: Array<Array<Block>>, };
type Readiness = { passChance: number, 
/**
 * For display: never 0 or 100, since nothing here is certain.
 */
percent: number, firstSeen: number, correct: number, 
/**
 * The 90% range of the next full exam's score.
 */
low: number, high: number, 
/**
 * When the oldest and the newest of those answers were given.
 */
from: number, to: number, };
type Recall = "confidentMistake" | "luckyGuess" | "missed" | "known";
type Regrade = { right: boolean, 
/**
 * The key that counts, in the letters that the attempt showed.
 */
key: Array<string>, rightUnder: Array<string>, 
/**
 * Why the present key cannot be applied. The other fields then keep the grade that stood.
 */
conflict: string | null, };
type RegradeOffer = { attempt: AttemptId, title: string, original: Tally, correct: number, conflicts: Array<string>, };
type Relevance = "high" | "medium" | "low";
type ResultView = { attempt: AttemptId, finishedAt: number, excluded: boolean, revisionLabel: string, modeLabel: string, verdict: string, 
/**
 * False for the diagnostic and for practice, which are there to learn from.
 */
isPassOrFail: boolean, 
/**
 * Extra time, interruptions and whatever else a reader should know.
 */
notes: Array<string>, studyNext: Array<Part>, 
/**
 * The topics with the most misses.
 */
lessons: Array<Titled>, findings: Array<Finding>, regraded: Summary | null, 
/**
 * A key has changed since the attempt was last graded.
 */
canRegrade: boolean, questions: Array<Answered>, mode: Mode, source: Source, title: string, 
/**
 * None when the bank does not state one, or when practice mixes them.
 */
revision: string | null, 
/**
 * With any extra time included.
 */
limitMs: number | null, extraTime: ExtraTime, 
/**
 * An exam on the built-in questions at the real pace, which is what readiness rests on.
 */
isMock: boolean, passPercent: number, examDay: boolean, name: string, 
/**
 * The topic that a practice set was chosen by.
 */
topic: string | null, percent: number, passed: boolean, needed: number, blank: number, domains: Array<Part>, competencies: Array<Part>, diagnoses: Array<Diagnosis>, correct: number, total: number, 
/**
 * The exam expired with nobody there, so its blanks say nothing about the candidate.
 */
blanksExcused: boolean, endedBy: EndedBy, usedMs: number, awayMs: number, focusLostMs: Array<number>, pauses: number, 
/**
 * Whether time per question was measured, which takes the window.
 */
attended: boolean, };
type Revision = { id: string, summary: string, };
type Revisions = { 
/**
 * The one that the real exam is reported to target.
 */
default: string, note: string, 
/**
 * Oldest first.
 */
revisions: Array<Revision>, };
type Role = "prompt" | "scenario" | "code" | "option" | "options" | "key" | "mark" | "wrong" | "reason" | "explanation" | "domain" | "competency" | "objective" | "difficulty" | "reference" | "id" | "kind" | "picture" | "ignore";
type Saved = { path: string, warning: string | null, 
/**
 * The code of a printed exam.
 */
code?: string, };
type Score = { percent: number, passed: boolean, correct: number, total: number, };
type Settings = { 
/**
 * Printed on reports.
 */
name: string, 
/**
 * The toggle.
 */
revision: string, 
/**
 * The plan, readiness and due reviews follow this one, whatever the toggle says.
 */
examRevision: string, extraTime: ExtraTime, examDate: string | null, minutesPerDay: number | null, learntRevision: string | null, 
/**
 * Whether the plan's questions have been answered or skipped.
 */
planAsked: boolean, textPercent: number | null, 
/**
 * The system's when absent.
 */
theme: Theme | null, 
/**
 * The locale's when absent.
 */
paper: PaperSize | null, 
/**
 * Lets study use the questions that are held back for mock exams.
 */
releaseReserve: boolean, };
type Severity = "error" | "warning";
type Side = { revision: string, answer: Array<Block>, references: Array<Span>, wire: Array<WireLine>, };
type SittingView = { current: number, reviewing: boolean, paused: boolean, scratch: string, 
/**
 * Remaining times at which to alert.
 */
alertsMs: Array<number>, questions: Array<Asked>, attempt: AttemptId, remainingMs: number | null, 
/**
 * How many questions an even pace would have answered by now.
 */
onPace: number | null, 
/**
 * It grows when mixed practice follows up a miss.
 */
length: number, unsaved: boolean, 
/**
 * Why nothing can be written.
 */
trouble: string | null, mode: Mode, source: Source, title: string, 
/**
 * None when the bank does not state one, or when practice mixes them.
 */
revision: string | null, 
/**
 * With any extra time included.
 */
limitMs: number | null, extraTime: ExtraTime, 
/**
 * An exam on the built-in questions at the real pace, which is what readiness rests on.
 */
isMock: boolean, passPercent: number, examDay: boolean, name: string, 
/**
 * The topic that a practice set was chosen by.
 */
topic: string | null, };
type Skill = { topic: string, text: string, state: TopicState, ticked: boolean, };
type Skipped = { place: string, reason: string, };
type Source = "blueprint" | "diagnostic" | "bank" | "study" | "review" | "mix";
type Span = { text: string, style?: Style, 
/**
 * Only ever an http(s) address.
 */
link?: string, 
/**
 * The id of the glossary term that it is.
 */
term?: string, };
type Status = "unseen" | "seen" | "missed" | "flagged" | "bookmarked" | "noted" | "reported";
type Step = { "kind": "visit", number: number, } | { "kind": "review" } | { "kind": "select", number: number, letters: Array<string>, } | { "kind": "strike", number: number, letters: Array<string>, } | { "kind": "flag", number: number, on: boolean, } | { "kind": "confidence", number: number, sure: boolean | null, } | { "kind": "check", number: number, } | { "kind": "scratch", text: string, } | { "kind": "pause", on: boolean, } | { "kind": "focusLost" };
type StepKind = "changes" | "review" | "flashcards" | "diagnostic" | "mock" | "lesson" | "practice" | "mix" | "sheet";
type Style = "strong" | "emphasis" | "code" | "jsonKey" | "jsonString" | "jsonLiteral";
type Summary = { percent: number, passed: boolean, needed: number, blank: number, domains: Array<Part>, competencies: Array<Part>, diagnoses: Array<Diagnosis>, correct: number, total: number, };
type Tally = { correct: number, total: number, };
type Teaching = { revision: string | null, key: Array<string>, explanation: Array<Block>, 
/**
 * One per option as displayed, or none.
 */
reasons: Array<Array<Block>>, references: Array<Span>, 
/**
 * Whether the given answer is right under this revision.
 */
right: boolean, };
type TermView = { id: string, name: Array<Span>, meaning: Array<Span>, };
type Theme = "light" | "dark";
type Tick = { "kind": "idle" } | { "kind": "running", pulse: Pulse, } | { "kind": "expired", attempt: AttemptId, };
type Titled = { id: string, title: string, };
type TopicEntry = { id: string, title: string, competency: string, read: boolean, };
type TopicState = "new" | "learning" | "solid";
type TopicView = { needs: Array<string>, state: TopicState, 
/**
 * The marks that it is likely to cost on a full exam, to one decimal.
 */
cost: number, id: string, title: string, competency: string, read: boolean, };
type WalkthroughEntry = { id: string, title: string, summary: Array<Block>, topic: string, revisions: Array<string>, };
type WalkthroughView = { lessons: Array<Titled>, 
/**
 * Oldest revision first.
 */
sides: Array<ExchangeView>, 
/**
 * The steps of the oldest side and of the newest that do the same job, by their places.
 */
pairs: Array<[number | null, number | null]>, next: Titled | null, id: string, title: string, summary: Array<Block>, topic: string, revisions: Array<string>, };
type Weakness = { 
/**
 * Questions that it would lose on a full exam.
 */
points: number, id: string, title: string, 
/**
 * Percent of the real exam, for its domains.
 */
weight: number | null, percent: number, correct: number, total: number, };
type WireLine = { spans: Array<Span>, 
/**
 * It is the part to look at.
 */
marked: boolean, };
type Zone = { name: string, boxes: Array<string>, 
/**
 * The label on the way to the next zone.
 */
link: string, boundary: boolean, };
interface Calls {
  overview: { takes: {  }; gives: Overview };
  change_settings: { takes: { changes: { [key in string]: JsonValue } }; gives: Settings };
  home: { takes: {  }; gives: Home };
  plan: { takes: {  }; gives: Plan };
  due: { takes: {  }; gives: number };
  progress: { takes: { revision: string | null }; gives: Progress };
  exam_offer: { takes: { request: ExamRequest }; gives: ExamOffer };
  start_exam: { takes: { request: ExamRequest }; gives: AttemptId };
  papers: { takes: {  }; gives: Array<Paper> };
  enter_paper: { takes: { code: string; answers: Array<Step>; timed: boolean }; gives: AttemptId };
  forget_paper: { takes: { code: string }; gives: null };
  practice_counts: { takes: { filter: Filter }; gives: Counts };
  start_practice: { takes: { pick: PracticePick; length: number; timed: boolean }; gives: AttemptId };
  sitting: { takes: { attempt: AttemptId }; gives: SittingView };
  take_steps: { takes: { attempt: AttemptId; steps: Array<Step> }; gives: Pulse };
  feedback: { takes: { attempt: AttemptId; number: number }; gives: QuestionView };
  finish: { takes: { attempt: AttemptId }; gives: boolean };
  discard: { takes: { attempt: AttemptId }; gives: null };
  history: { takes: { skip: number; limit: number | null }; gives: Array<Listed> };
  exam_history: { takes: { skip: number; limit: number | null }; gives: Array<Listed> };
  result: { takes: { attempt: AttemptId }; gives: ResultView };
  review: { takes: { attempt: AttemptId; numbers: Array<number> }; gives: Array<QuestionView> };
  set_excluded: { takes: { attempt: AttemptId; excluded: boolean }; gives: null };
  regrade: { takes: { only: AttemptId | null; apply: boolean }; gives: Array<RegradeOffer> };
  browse: { takes: { filter: Filter; words: string; skip: number }; gives: Found };
  browse_counts: { takes: { filter: Filter; words: string }; gives: Counts };
  search: { takes: { words: string }; gives: Array<Hit> };
  question: { takes: { question: QuestionKey }; gives: QuestionView };
  annotate: { takes: { question: QuestionKey; annotations: Annotations }; gives: null };
  bug_report: { takes: { question: QuestionKey }; gives: string };
  draft_correction: { takes: { question: QuestionKey; revision: string | null }; gives: Edit };
  correct: { takes: { question: QuestionKey; edit: Edit | null }; gives: null };
  compare: { takes: { query: ChangeQuery }; gives: Comparison };
  change: { takes: { id: string }; gives: ChangeDetail };
  outline: { takes: {  }; gives: Outline };
  lesson: { takes: { topic: string; revision: string | null }; gives: Lesson };
  lesson_checks: { takes: { topic: string; revision: string | null }; gives: Array<LessonCheck> };
  answer_check: { takes: { question: QuestionKey; letters: Array<string>; revision: string | null }; gives: QuestionView };
  page: { takes: { id: string }; gives: PageView };
  walkthroughs: { takes: {  }; gives: Array<WalkthroughEntry> };
  walkthrough: { takes: { id: string }; gives: WalkthroughView };
  set_milestone: { takes: { milestone: Milestone; on: boolean }; gives: null };
  checklist: { takes: {  }; gives: Array<ChecklistGroup> };
  decks: { takes: { revision: string | null }; gives: Decks };
  flashcards: { takes: { pick: DeckPick; revision: string | null }; gives: Array<FlashcardView> };
  rate_flashcard: { takes: { id: string; revision: string; recall: Recall }; gives: null };
  banks: { takes: {  }; gives: Array<BankView> };
  check_bank: { takes: { id: string }; gives: Array<Problem> };
  change_bank: { takes: { id: string; change: BankChange }; gives: null };
  remove_bank: { takes: { id: string }; gives: null };
  preview_import: { takes: { path: string; options: ImportOptions }; gives: Preview };
  preview_page: { takes: { path: string; options: ImportOptions; skip: number }; gives: PreviewPage };
  check_file: { takes: { path: string; options: ImportOptions }; gives: Array<Problem> };
  import: { takes: { paths: Array<string>; options: ImportOptions }; gives: Array<Imported> };
  save: { takes: { document: Export; destination: Destination; size: PaperSize | null }; gives: Saved };
  back_up: { takes: { destination: Destination }; gives: Saved };
  merge_offer: { takes: { file: string }; gives: Merged };
  merge: { takes: { file: string }; gives: Merged };
}
}
