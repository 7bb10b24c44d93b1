DROP TRIGGER card_added;
DROP TRIGGER question_changed;
DROP TRIGGER bank_switched;
DROP VIEW askable_card;
DROP INDEX card_due;
CREATE INDEX card_due ON card (revision, due_at, answered_at, recall, askable) WHERE askable AND due_at NOT NULL;

-- The terms are made by the engine, so the tokenizer only has to split them at spaces.
DROP TABLE search;
CREATE VIRTUAL TABLE search USING fts5 (terms, content = '', columnsize = 0, detail = none, tokenize = ascii);
DELETE FROM setting WHERE name IN ('indexed', 'content');

-- What a question is about. Many questions share a row, which keeps a large bank quick to draw from.
CREATE TABLE traits (
  id INTEGER PRIMARY KEY,
  digest BLOB NOT NULL UNIQUE,
  domain TEXT,
  competency TEXT,
  topic TEXT,
  level TEXT NOT NULL,
  difficulty TEXT,
  flips INTEGER NOT NULL,
  change TEXT
) STRICT;
CREATE TABLE traits_revision (
  traits INTEGER NOT NULL REFERENCES traits,
  revision TEXT NOT NULL,
  PRIMARY KEY (traits, revision)
) STRICT, WITHOUT ROWID;

INSERT INTO traits (digest, domain, competency, level, difficulty, flips, change)
SELECT CAST(traits AS BLOB), traits ->> 'domain', traits ->> 'competency', 'core', traits ->> 'difficulty',
  traits ->> 'flips', traits ->> 'change'
FROM question GROUP BY traits;
INSERT OR IGNORE INTO traits_revision
SELECT traits.id, value FROM traits, json_each(CAST(digest AS TEXT), '$.revisions');

ALTER TABLE question RENAME COLUMN traits TO old_traits;
ALTER TABLE question ADD COLUMN traits INTEGER NOT NULL DEFAULT 0;
-- Its file, where the bank is a folder.
ALTER TABLE question ADD COLUMN file TEXT NOT NULL DEFAULT '';
UPDATE question SET traits = (SELECT id FROM traits WHERE digest = CAST(old_traits AS BLOB));
ALTER TABLE question DROP COLUMN old_traits;
DROP INDEX question_by_bank;
CREATE INDEX question_by_bank ON question (bank, version);
CREATE INDEX question_noted ON question (version) WHERE note <> '';

-- Live questions in all (under the empty revision) and per revision, so that no list has to count them.
CREATE TABLE bank_size (
  bank INTEGER NOT NULL REFERENCES bank,
  revision TEXT NOT NULL,
  questions INTEGER NOT NULL,
  PRIMARY KEY (bank, revision)
) STRICT, WITHOUT ROWID;
INSERT INTO bank_size
SELECT key, '', sizes ->> 'all' FROM bank
UNION ALL SELECT bank.key, size.key, size.value FROM bank, json_each(sizes, '$.by_revision') size;
ALTER TABLE bank DROP COLUMN sizes;

-- The cards whose question can be asked under the card's revision. Flashcards are not among them.
CREATE VIEW askable_card AS
SELECT item, revision FROM card CROSS JOIN question ON question.key = item JOIN bank ON bank.key = bank
WHERE enabled AND NOT retired AND NOT reported
  AND iif(revision = '', NOT states_revision, (traits, revision) IN (SELECT traits, revision FROM traits_revision WHERE traits = question.traits));

-- They keep `card.askable` a copy of that view, so that counting what is due reads one index.
CREATE TRIGGER card_added AFTER INSERT ON card BEGIN
    UPDATE card SET askable = EXISTS (SELECT 1 FROM askable_card own WHERE (own.item, own.revision) = (card.item, card.revision))
    WHERE item = NEW.item;
END;
CREATE TRIGGER question_changed AFTER UPDATE OF retired, reported, traits ON question BEGIN
    UPDATE card SET askable = EXISTS (SELECT 1 FROM askable_card own WHERE (own.item, own.revision) = (card.item, card.revision))
    WHERE item = +NEW.key;
END;
CREATE TRIGGER bank_switched AFTER UPDATE OF enabled ON bank WHEN NEW.enabled <> OLD.enabled BEGIN
    UPDATE card SET askable = EXISTS (SELECT 1 FROM askable_card own WHERE (own.item, own.revision) = (card.item, card.revision))
    WHERE item IN (SELECT +key FROM question WHERE bank = NEW.key);
END;

ALTER TABLE step RENAME TO old_step;
ALTER TABLE slot RENAME TO old_slot;
ALTER TABLE attempt RENAME TO old_attempt;

CREATE TABLE attempt (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  -- The same on every machine.
  uid TEXT NOT NULL,
  state TEXT NOT NULL CHECK (state IN ('open', 'printed', 'finished')),
  mode TEXT NOT NULL,
  source TEXT NOT NULL,
  title TEXT NOT NULL,
  revision TEXT,
  limit_ms INTEGER CHECK (limit_ms BETWEEN 1 AND 1e9),
  extra_percent INTEGER NOT NULL,
  is_mock INTEGER NOT NULL,
  pass_percent INTEGER NOT NULL CHECK (pass_percent BETWEEN 0 AND 100),
  exam_day INTEGER NOT NULL,
  name TEXT NOT NULL,
  topic TEXT,
  started_at INTEGER NOT NULL,

  elapsed_ms INTEGER NOT NULL CHECK (elapsed_ms BETWEEN 0 AND coalesce(limit_ms, 1e12)),
  away_ms INTEGER NOT NULL CHECK (away_ms BETWEEN 0 AND elapsed_ms),
  watched_ms INTEGER NOT NULL,
  was_away INTEGER NOT NULL,
  attended INTEGER NOT NULL,
  was_left INTEGER NOT NULL,
  wall_ms INTEGER NOT NULL,
  boot_ms INTEGER NOT NULL,
  boot_id TEXT,

  finished_at INTEGER,
  -- Counts finished attempts, since the wall clock can be wrong.
  finish_order INTEGER,
  ended_by TEXT,
  blanks_excused INTEGER,
  -- What its answers add up to, so that a list of attempts reads none of them.
  correct INTEGER,
  total INTEGER,
  regraded_correct INTEGER,
  confusions INTEGER,
  excluded INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE slot (
  attempt INTEGER NOT NULL REFERENCES attempt ON DELETE CASCADE,
  number INTEGER NOT NULL,
  question INTEGER NOT NULL REFERENCES question,
  version INTEGER NOT NULL REFERENCES version,
  revision TEXT,
  -- The bank's letter of each displayed option.
  option_order TEXT NOT NULL,
  choose INTEGER NOT NULL,
  built_in INTEGER NOT NULL,
  is_fresh INTEGER NOT NULL,
  PRIMARY KEY (attempt, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE step (
  attempt INTEGER NOT NULL REFERENCES attempt ON DELETE CASCADE,
  number INTEGER NOT NULL,
  kind TEXT NOT NULL,
  slot INTEGER,
  -- Letters, or the scratch pad.
  text TEXT,
  is_on INTEGER,
  elapsed_ms INTEGER NOT NULL,
  watched_ms INTEGER NOT NULL,
  wall_ms INTEGER NOT NULL,
  PRIMARY KEY (attempt, number)
) STRICT, WITHOUT ROWID;

-- The log that review cards, readiness and progress add up. Lists of revisions are joined by spaces.
CREATE TABLE answer (
  attempt INTEGER NOT NULL REFERENCES attempt ON DELETE CASCADE,
  number INTEGER NOT NULL,
  question INTEGER NOT NULL,
  revision TEXT NOT NULL,
  built_in INTEGER NOT NULL,
  answered_at INTEGER NOT NULL,
  question_id TEXT NOT NULL,
  domain TEXT,
  competency TEXT,
  change TEXT,
  other_revisions TEXT NOT NULL,
  selected TEXT NOT NULL,
  key TEXT NOT NULL,
  is_right INTEGER NOT NULL,
  right_under TEXT NOT NULL,
  flagged INTEGER NOT NULL,
  sure INTEGER,
  spent_ms INTEGER NOT NULL,
  informs_study INTEGER NOT NULL,
  toward_readiness INTEGER NOT NULL,
  regraded_right INTEGER,
  regraded_key TEXT,
  regraded_right_under TEXT,
  regrade_conflict TEXT,
  PRIMARY KEY (attempt, number)
) STRICT, WITHOUT ROWID;

-- The uid comes from what the attempt holds, so that two copies of a database agree on it.
-- A mock ran at 90 s a question, or 60 s in the diagnostic, with or without extra time.
INSERT INTO attempt
SELECT id,
  printf('%x-%s', started_at, (
    SELECT group_concat(replace(trim(option_order, '[]'), ',', ''), '' ORDER BY number) FROM old_slot WHERE attempt = id AND number <= 6
  )),
  iif(finished_at IS NULL, 'open', 'finished'), terms ->> 'mode', terms ->> 'source', terms ->> 'title', revision,
  terms ->> 'limitMs', terms ->> 'extraTime',
  is_exam AND terms ->> 'source' <> 'bank' AND (terms ->> 'limitMs') * 1.0 / (SELECT count(*) FROM old_slot WHERE attempt = id)
    / iif(terms ->> 'source' = 'diagnostic' AND (terms ->> 'limitMs') / (SELECT count(*) FROM old_slot WHERE attempt = id) <= 120000, 60000, 90000)
    IN (1, 1.25, 1.5, 2),
  terms ->> 'passPercent', terms ->> 'examDay', terms ->> 'name', terms ->> 'topic', started_at,
  clock ->> 'elapsedMs', clock ->> 'awayMs', clock ->> 'elapsedMs', clock ->> 'wasAway', clock ->> 'attended', clock ->> 'left',
  clock ->> '$.readAt.wall_ms', clock ->> '$.readAt.boot_ms', clock ->> '$.readAt.boot_id',
  finished_at, finish_order, summary ->> 'endedBy', summary ->> 'blanksExcused', correct, total, regraded_correct, confusions, excluded
FROM old_attempt;
DELETE FROM sqlite_sequence WHERE name = 'attempt';
INSERT INTO sqlite_sequence SELECT 'attempt', seq FROM sqlite_sequence WHERE name = 'old_attempt';

INSERT INTO slot
SELECT attempt, number, question, version, revision,
  (SELECT group_concat(char(65 + value), '' ORDER BY key) FROM json_each(option_order)), choose, built_in, first_seen
FROM old_slot;

INSERT INTO step
SELECT attempt, number, replace(body ->> 'kind', 'confide', 'confidence'), body ->> 'number',
  coalesce(body ->> 'text', replace(replace(trim(body -> 'letters', '[]'), '"', ''), ',', '')),
  coalesce(body ->> 'on', body ->> 'sure'), elapsed_ms, elapsed_ms, started_at + elapsed_ms
FROM old_step JOIN old_attempt ON id = attempt;

WITH tested AS MATERIALIZED (
  SELECT id, body ->> 'change' AS change, replace(replace(trim(body -> 'revisions', '[]'), '"', ''), ',', ' ') AS revisions
  FROM version WHERE id IN (SELECT version FROM old_slot)
)
INSERT INTO answer
SELECT old_slot.attempt, number, question, coalesce(old_slot.revision, ''), built_in, finished_at, outcome ->> 'id', outcome ->> 'domain',
  competency, change, coalesce(trim(replace(revisions, old_slot.revision, '')), ''),
  replace(replace(trim(outcome -> 'selected', '[]'), '"', ''), ',', ''),
  replace(replace(trim(outcome -> 'key', '[]'), '"', ''), ',', ''),
  outcome ->> 'right', replace(replace(trim(outcome -> 'rightUnder', '[]'), '"', ''), ',', ' '),
  outcome ->> 'flagged', outcome ->> 'sure', outcome ->> 'spentMs', tells, toward_readiness AND is_mock,
  regrade ->> 'right', replace(replace(trim(regrade -> 'key', '[]'), '"', ''), ',', ''),
  iif(regrade NOT NULL, iif(regrade ->> 'right', coalesce(old_slot.revision, ''), '')), regrade ->> 'conflict'
FROM old_slot JOIN attempt ON attempt.id = old_slot.attempt JOIN tested ON tested.id = version
WHERE outcome NOT NULL;

DROP TABLE old_step;
DROP TABLE old_slot;
DROP TABLE old_attempt;

-- At most one exam and one practice set are open.
CREATE UNIQUE INDEX attempt_open ON attempt (mode = 'exam') WHERE state = 'open';
CREATE INDEX attempt_by_finish ON attempt (finish_order);
CREATE INDEX attempt_by_source ON attempt (source, finished_at);
CREATE INDEX slot_by_question ON slot (question, version);
CREATE INDEX slot_by_version ON slot (version);
CREATE INDEX answer_by_question ON answer (question, revision) WHERE informs_study;
CREATE INDEX answer_for_progress ON answer (revision, answered_at) WHERE informs_study AND built_in;
CREATE INDEX answer_for_readiness ON answer (revision) WHERE toward_readiness;

-- The log that a flashcard's card adds up. An entry with a stability is a state that was carried over.
CREATE TABLE rating (
  flashcard TEXT NOT NULL,
  revision TEXT NOT NULL,
  at INTEGER NOT NULL,
  recall INTEGER NOT NULL,
  stability REAL,
  difficulty REAL,
  due_at INTEGER,
  PRIMARY KEY (flashcard, revision, at, recall)
) STRICT, WITHOUT ROWID;
INSERT INTO rating SELECT item, revision, answered_at, recall, stability, difficulty, due_at FROM card WHERE typeof(item) = 'text';

ALTER TABLE mark RENAME TO milestone;
