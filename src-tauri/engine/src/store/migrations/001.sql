CREATE TABLE setting (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;

CREATE TABLE bank (
  key INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  header TEXT NOT NULL,
  -- What the user stated on import; it holds for later imports too.
  choices TEXT NOT NULL,
  -- Questions in all and per revision, so that no list has to count them.
  sizes TEXT NOT NULL,
  renamed TEXT,
  built_in INTEGER NOT NULL,
  on_paper INTEGER NOT NULL,
  enabled INTEGER NOT NULL DEFAULT 1,
  joined INTEGER NOT NULL DEFAULT 0,
  removed INTEGER NOT NULL DEFAULT 0
) STRICT;

-- Never updated. Numbers are never used again, because the search index refers to them.
CREATE TABLE version (id INTEGER PRIMARY KEY AUTOINCREMENT, hash BLOB NOT NULL, body TEXT NOT NULL) STRICT;

CREATE VIRTUAL TABLE search USING fts5 (
  words, content = '', columnsize = 0, detail = none, tokenize = 'unicode61 remove_diacritics 2'
);

CREATE TABLE question (
  key INTEGER PRIMARY KEY,
  bank INTEGER NOT NULL REFERENCES bank,
  id TEXT NOT NULL,
  position INTEGER NOT NULL,
  -- The bank's own version, and the one in use; they differ when the user has corrected it.
  source INTEGER NOT NULL,
  version INTEGER NOT NULL REFERENCES version,
  traits TEXT NOT NULL,
  family TEXT,
  states_revision INTEGER NOT NULL,
  retired INTEGER NOT NULL DEFAULT 0,
  seen_at INTEGER,
  bookmarked INTEGER NOT NULL DEFAULT 0,
  reported INTEGER NOT NULL DEFAULT 0,
  note TEXT NOT NULL DEFAULT '',
  correction TEXT,
  conflict TEXT
) STRICT;
CREATE INDEX question_by_bank ON question (bank);
CREATE INDEX question_by_version ON question (version);

CREATE TABLE attempt (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  is_exam INTEGER NOT NULL,
  revision TEXT,
  started_at INTEGER NOT NULL,
  finished_at INTEGER,
  -- Counts finished attempts, since the wall clock can be wrong.
  finish_order INTEGER,
  excluded INTEGER NOT NULL DEFAULT 0,
  correct INTEGER,
  total INTEGER,
  confusions INTEGER,
  used_ms INTEGER,
  regraded_correct INTEGER,
  clock TEXT NOT NULL,
  terms TEXT NOT NULL,
  summary TEXT
) STRICT;
-- At most one exam and one practice set are open.
CREATE UNIQUE INDEX attempt_open ON attempt (is_exam) WHERE finished_at IS NULL;
CREATE INDEX attempt_by_finish ON attempt (finish_order);

CREATE TABLE slot (
  attempt INTEGER NOT NULL REFERENCES attempt ON DELETE CASCADE,
  number INTEGER NOT NULL,
  question INTEGER NOT NULL REFERENCES question,
  version INTEGER NOT NULL REFERENCES version,
  revision TEXT,
  option_order TEXT NOT NULL,
  choose INTEGER NOT NULL,
  built_in INTEGER NOT NULL,
  first_seen INTEGER NOT NULL,
  -- The rest is written when the attempt finishes.
  is_right INTEGER,
  competency TEXT,
  tells INTEGER NOT NULL DEFAULT 0,
  toward_readiness INTEGER NOT NULL DEFAULT 0,
  outcome TEXT,
  regrade TEXT,
  PRIMARY KEY (attempt, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX slot_by_question ON slot (question, version);
CREATE INDEX slot_by_version ON slot (version);
CREATE INDEX slot_for_progress ON slot (revision, attempt, is_right, competency) WHERE tells AND built_in;
CREATE INDEX slot_for_readiness ON slot (revision, attempt) WHERE toward_readiness;

CREATE TABLE step (
  attempt INTEGER NOT NULL REFERENCES attempt ON DELETE CASCADE,
  number INTEGER NOT NULL,
  elapsed_ms INTEGER NOT NULL,
  body TEXT NOT NULL,
  PRIMARY KEY (attempt, number)
) STRICT, WITHOUT ROWID;

-- Review state. `item` is a question's key or a flashcard's id; `revision` is empty where none is stated.
CREATE TABLE card (
  item ANY NOT NULL,
  revision TEXT NOT NULL,
  stability REAL NOT NULL,
  difficulty REAL NOT NULL,
  answered_at INTEGER NOT NULL,
  due_at INTEGER,
  recall INTEGER NOT NULL,
  flagged INTEGER NOT NULL,
  confused INTEGER NOT NULL,
  PRIMARY KEY (item, revision)
) STRICT, WITHOUT ROWID;

-- Lessons read, plan steps done and checklist items ticked.
CREATE TABLE mark (name TEXT PRIMARY KEY, at INTEGER NOT NULL) STRICT, WITHOUT ROWID;
