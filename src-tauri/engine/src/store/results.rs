//! The log of answers, finished attempts, and the figures that are read across them.

use super::{
    Reader, Writer,
    attempts::{SLOT, TERMS, read_slot, read_terms},
    values::{letters, spaced},
};
use crate::{
    AttemptId, Error, QuestionKey, Result, VersionId,
    error::Kind,
    exam::{
        form::{Slot, Source},
        grade::{EndedBy, Outcome, Tally},
        result::{Answered, Conduct, Listed, Regrade, Score, Totals},
    },
};
use rusqlite::{Row, params};

/// An entry of the log.
pub struct LoggedAnswer {
    pub slot: Slot,
    pub answered: Answered,
    pub at: i64,
}

/// Which finished attempts to list, newest first.
#[derive(Debug, Clone, Copy, Default)]
pub struct Listing<'a> {
    /// Only exams under this revision that count.
    pub trend: Option<&'a str>,
    /// Leaves out what was finished after this one.
    pub until: Option<AttemptId>,
    pub exams_only: bool,
    pub skip: usize,
    pub limit: Option<usize>,
}

/// One of the latest answers to built-in questions.
pub struct RecentAnswer {
    pub competency: Option<String>,
    pub right: bool,
    pub sure: Option<bool>,
}

/// What was done in one attempt.
pub struct Work {
    pub topic: Option<String>,
    pub revision: Option<String>,
    pub is_mock: bool,
    pub at: i64,
    pub asked: usize,
    pub answered: usize,
}

const LISTED: &str =
    "id, finished_at, correct, total, regraded_correct, confusions, elapsed_ms, away_ms, excluded";
const ANSWER: &str = "answer.number, question_id, domain, competency, change, other_revisions, selected, key, is_right, right_under, flagged,
    sure, spent_ms, informs_study, toward_readiness, regraded_right, regraded_key, regraded_right_under, regrade_conflict, answered_at";

fn read_listed(row: &Row) -> rusqlite::Result<Listed> {
    let (terms, total, regraded_correct): (_, _, Option<usize>) =
        (read_terms(row)?, row.get(14)?, row.get(15)?);
    let score = |correct| Score::new(Tally { correct, total }, &terms);
    Ok(Listed {
        attempt: row.get(11)?,
        finished_at: row.get(12)?,
        original: score(row.get(13)?),
        regraded: regraded_correct.map(score),
        regraded_correct,
        confusions: row.get(16)?,
        used_ms: row.get(17)?,
        away_ms: row.get(18)?,
        excluded: row.get(19)?,
        is_pass_or_fail: terms.is_pass_or_fail(),
        terms,
    })
}

/// From the columns of [`ANSWER`], which start at `at`.
fn read_answer(row: &Row, at: usize) -> rusqlite::Result<(Answered, i64)> {
    let outcome = Outcome {
        number: row.get(at)?,
        id: row.get(at + 1)?,
        domain: row.get(at + 2)?,
        competency: row.get(at + 3)?,
        change: row.get(at + 4)?,
        other_revisions: spaced(row, at + 5)?,
        selected: letters(row, at + 6)?,
        key: letters(row, at + 7)?,
        right: row.get(at + 8)?,
        right_under: spaced(row, at + 9)?,
        flagged: row.get(at + 10)?,
        sure: row.get(at + 11)?,
        spent_ms: row.get(at + 12)?,
        informs_study: row.get(at + 13)?,
        toward_readiness: row.get(at + 14)?,
    };
    let regrade = |right| {
        rusqlite::Result::<_>::Ok(Regrade {
            right,
            key: letters(row, at + 16)?,
            right_under: spaced(row, at + 17)?,
            conflict: row.get(at + 18)?,
        })
    };
    let regrade = row.get::<_, Option<bool>>(at + 15)?.map(regrade).transpose()?;
    Ok((Answered { outcome, regrade }, row.get(at + 19)?))
}

impl Reader<'_> {
    pub fn history(&self, listing: Listing) -> Result<Vec<Listed>> {
        let sql = format!(
            "SELECT {TERMS}, {LISTED} FROM attempt WHERE finish_order <= coalesce((SELECT finish_order FROM attempt WHERE id = ?1), 1 << 62)
             AND (?2 IS NULL OR mode = 'exam' AND revision = ?2 AND NOT excluded)
             AND (mode = 'exam' OR NOT ?5) ORDER BY finish_order DESC LIMIT ?3 OFFSET ?4"
        );
        let limit = listing.limit.map_or(-1, |limit| limit as i64);
        self.all(&sql, (listing.until, listing.trend, limit, listing.skip, listing.exams_only), read_listed)
    }

    pub fn finished(&self, id: AttemptId) -> Result<Listed> {
        let sql = format!("SELECT {TERMS}, {LISTED} FROM attempt WHERE id = ? AND state = 'finished'");
        self.first(&sql, [id], read_listed)?.ok_or_else(|| Error::missing(Kind::Attempt, id))
    }

    pub fn conduct(&self, id: AttemptId) -> Result<Conduct> {
        let focus_lost_ms = self.all(
            "SELECT elapsed_ms FROM step WHERE attempt = ? AND kind = 'focusLost' ORDER BY number",
            [id],
            |row| row.get(0),
        )?;
        let sql = "SELECT blanks_excused, ended_by, elapsed_ms, away_ms, attended, (SELECT count(*) FROM step WHERE attempt = id AND kind = 'pause' AND is_on)
                   FROM attempt WHERE id = ? AND state = 'finished'";
        let conduct = self.first(sql, [id], |row| {
            let (blanks_excused, ended_by, used_ms, away_ms, attended, pauses) = row.try_into()?;
            Ok(Conduct { blanks_excused, ended_by, used_ms, away_ms, focus_lost_ms, pauses, attended })
        })?;
        conduct.ok_or_else(|| Error::missing(Kind::Attempt, id))
    }

    pub fn answers(&self, id: AttemptId) -> Result<Vec<LoggedAnswer>> {
        let sql = format!(
            "SELECT {SLOT}, {ANSWER} FROM answer JOIN slot USING (attempt, number) WHERE attempt = ? ORDER BY number"
        );
        self.all(&sql, [id], |row| {
            let (answered, at) = read_answer(row, 7)?;
            Ok(LoggedAnswer { slot: read_slot(row)?, answered, at })
        })
    }

    /// The answers that a question's card adds up, each with its time, oldest first.
    pub fn answers_to(&self, question: QuestionKey, revision: &str) -> Result<Vec<(Answered, i64)>> {
        let sql = format!(
            "SELECT {ANSWER} FROM answer INDEXED BY answer_by_question JOIN attempt ON attempt.id = attempt
             WHERE question = ? AND answer.revision = ? AND informs_study AND NOT excluded ORDER BY answered_at, uid, answer.number"
        );
        self.all(&sql, (question, revision), |row| read_answer(row, 0))
    }

    /// Each question and revision that has an answer to study from.
    pub fn answered_questions(&self) -> Result<Vec<(QuestionKey, String)>> {
        self.all("SELECT DISTINCT question, revision FROM answer WHERE informs_study", [], |row| {
            row.try_into()
        })
    }

    /// Finished attempts that hold a question which has changed since, or was regraded before.
    pub fn attempts_with_changes(&self) -> Result<Vec<AttemptId>> {
        let sql = "SELECT id FROM attempt WHERE state = 'finished' AND (regraded_correct NOT NULL OR id IN (
                     SELECT attempt FROM slot JOIN question ON question.key = slot.question WHERE slot.version <> question.version
                   )) ORDER BY id DESC";
        self.all(sql, [], |row| row.get(0))
    }

    /// For each question of an attempt that has changed since, its number and present version.
    pub fn changed_slots(&self, id: AttemptId) -> Result<Vec<(usize, VersionId)>> {
        let sql = "SELECT number, question.version FROM slot JOIN question ON question.key = slot.question WHERE attempt = ? AND slot.version <> question.version";
        self.all(sql, [id], |row| row.try_into())
    }

    /// (right, when), newest first. There are at most as many as the bank has questions.
    pub fn readiness_answers(&self, revision: &str, limit: usize) -> Result<Vec<(bool, i64)>> {
        let sql = "SELECT coalesce(regraded_right, is_right), finished_at FROM answer INDEXED BY answer_for_readiness CROSS JOIN attempt ON attempt.id = attempt
                   WHERE toward_readiness AND answer.revision = ? AND NOT excluded ORDER BY finish_order DESC, number DESC LIMIT ?";
        self.all(sql, (revision, limit), |row| row.try_into())
    }

    pub fn recent_answers(&self, revision: &str, limit: usize) -> Result<Vec<RecentAnswer>> {
        let sql = "SELECT competency, coalesce(regraded_right, is_right), sure FROM answer INDEXED BY answer_for_progress CROSS JOIN attempt ON attempt.id = attempt
                   WHERE informs_study AND built_in AND answer.revision = ? AND NOT excluded ORDER BY answered_at DESC LIMIT ?";
        self.all(sql, (revision, limit), |row| {
            Ok(RecentAnswer { competency: row.get(0)?, right: row.get(1)?, sure: row.get(2)? })
        })
    }

    /// The latest attempts of one source that have been worked on since a time, newest first.
    pub fn work(&self, source: Source, since: i64, limit: usize) -> Result<Vec<Work>> {
        let sql = "SELECT topic, revision, is_mock, at, (SELECT count(*) FROM slot WHERE attempt = id),
                     (SELECT count(*) FROM answer WHERE attempt = id AND selected <> '' AND answered_at >= ?2)
                   FROM (SELECT id, topic, revision, is_mock, wall_ms AS at FROM attempt WHERE state = 'open' AND +source = ?1 AND at >= ?2
                     UNION ALL SELECT id, topic, revision, is_mock, finished_at FROM attempt WHERE source = ?1 AND finished_at >= ?2 AND NOT excluded
                     ORDER BY at DESC LIMIT ?3)";
        self.all(sql, (source, since, limit), |row| {
            let (topic, revision, is_mock, at, asked, answered) = row.try_into()?;
            Ok(Work { topic, revision, is_mock, at, asked, answered })
        })
    }
}

impl Writer<'_> {
    /// Adds the entry, or replaces the one for that question of the attempt.
    pub fn log_answer(
        &self,
        id: AttemptId,
        LoggedAnswer { slot, answered, at }: &LoggedAnswer,
    ) -> Result<()> {
        let Answered { outcome, regrade } = answered;
        let regrade = regrade.as_ref();
        self.run(
            &format!(
                "REPLACE INTO answer (attempt, question, revision, built_in, {}) VALUES (?{})",
                ANSWER.replace("answer.", ""),
                ", ?".repeat(23)
            ),
            params![
                id,
                slot.question,
                slot.card_revision(),
                slot.built_in,
                outcome.number,
                outcome.id,
                outcome.domain,
                outcome.competency,
                outcome.change,
                outcome.other_revisions.join(" "),
                String::from_iter(&outcome.selected),
                String::from_iter(&outcome.key),
                outcome.right,
                outcome.right_under.join(" "),
                outcome.flagged,
                outcome.sure,
                outcome.spent_ms,
                outcome.informs_study,
                outcome.toward_readiness,
                regrade.map(|regrade| regrade.right),
                regrade.map(|regrade| String::from_iter(&regrade.key)),
                regrade.map(|regrade| regrade.right_under.join(" ")),
                regrade.and_then(|regrade| regrade.conflict.as_ref()),
                at,
            ],
        )
    }

    /// One that is finished already keeps its place in the history.
    pub fn finish_attempt(
        &self,
        id: AttemptId,
        at: i64,
        ended_by: EndedBy,
        blanks_excused: bool,
    ) -> Result<()> {
        self.run(
            "UPDATE attempt SET state = 'finished', finished_at = coalesce(finished_at, ?), ended_by = ?, blanks_excused = ?,
               finish_order = coalesce(finish_order, (SELECT coalesce(max(finish_order), 0) + 1 FROM attempt)) WHERE id = ?",
            (at, ended_by, blanks_excused, id),
        )
    }

    pub fn save_totals(
        &self,
        id: AttemptId,
        Totals { original, regraded_correct, confusions }: Totals,
    ) -> Result<()> {
        self.run(
            "UPDATE attempt SET correct = ?, total = ?, regraded_correct = ?, confusions = ? WHERE id = ?",
            (original.correct, original.total, regraded_correct, confusions, id),
        )
    }

    pub fn set_excluded(&self, id: AttemptId, excluded: bool) -> Result<()> {
        self.run("UPDATE attempt SET excluded = ? WHERE id = ?", (excluded, id))
    }

    /// Puts the histories of several machines into one order, in which only a question's first answer is fresh.
    pub fn interleave_histories(&self) -> Result<()> {
        Ok(self.transaction.execute_batch(
            "UPDATE attempt SET finish_order = place FROM (
               SELECT id AS placed, row_number() OVER (ORDER BY finished_at, uid) AS place FROM attempt WHERE state = 'finished'
             ) WHERE id = placed AND finish_order <> place;
             UPDATE answer SET toward_readiness = 0 WHERE toward_readiness AND (attempt, number) NOT IN (
               SELECT attempt, number FROM (
                 SELECT attempt, number, row_number() OVER (PARTITION BY question ORDER BY answered_at, uid, number) AS nth
                 FROM answer JOIN attempt ON attempt.id = attempt WHERE built_in AND (toward_readiness OR informs_study)
               ) WHERE nth = 1
             )",
        )?)
    }
}
