-- The cards whose question can be asked under the card's revision. Flashcards are not among them.
CREATE VIEW askable_card AS
SELECT item, revision FROM card CROSS JOIN question ON question.key = item JOIN bank ON bank.key = bank
WHERE enabled AND NOT retired AND NOT reported AND states_revision = (revision <> '') AND instr(traits, revision);

-- A copy of that, so that counting what is due reads one index. The triggers keep it true.
ALTER TABLE card ADD COLUMN askable INTEGER NOT NULL DEFAULT 0;
UPDATE card SET askable = 1 WHERE (item, revision) IN askable_card;
CREATE INDEX card_due ON card (revision, due_at, answered_at, askable) WHERE askable AND due_at NOT NULL;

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

-- Holds all that a list of attempts shows, since the table's own rows are a page long.
DROP INDEX attempt_by_finish;
CREATE INDEX attempt_by_finish ON attempt (
    finish_order, is_exam, revision, excluded, finished_at, correct, total, confusions, used_ms, regraded_correct, terms
);
