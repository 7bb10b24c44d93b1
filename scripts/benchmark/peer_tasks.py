"""The peers' side of each comparison. Each imports only what it needs, since some are timed whole."""

import sys
import time
from pathlib import Path


def anki_profile(base: str) -> None:
    """Makes a profile, so that Anki opens on its deck list rather than on first-run questions."""
    import anki.lang
    from aqt.profiles import ProfileManager

    anki.lang.set_lang("en_US")
    profiles = ProfileManager(ProfileManager.get_created_base_folder(base))
    profiles.setupMeta()
    profiles.meta.update(defaultLang="en_US", firstRun=False, check_for_updates=False)
    profiles.create("User 1")
    profiles.load("User 1")
    profiles.save()


def anki_import(source: str, folder: str) -> None:
    """Prints the milliseconds of the import alone, into a note type with a field for every column."""
    from anki.collection import Collection, ImportCsvRequest

    Path(folder).mkdir()
    collection = Collection(f"{folder}/collection.anki2")
    note_type = collection.models.current()
    metadata = collection.get_csv_metadata(source, None)
    for column in range(2, len(metadata.column_labels)):
        collection.models.add_field(note_type, collection.models.new_field(f"Column {column}"))
    collection.models.update_dict(note_type)
    start = time.perf_counter()
    collection.import_csv(ImportCsvRequest(path=source, metadata=collection.get_csv_metadata(source, None)))
    print((time.perf_counter() - start) * 1000)
    if collection.note_count() < 50_000:
        raise SystemExit("Anki did not import every row")


def reportlab(source: str, target: str) -> None:
    """Sets the text as plain paragraphs in one embedded font."""
    from html import escape

    from reportlab.lib.styles import ParagraphStyle
    from reportlab.pdfbase import pdfmetrics, ttfonts
    from reportlab.platypus import Paragraph, SimpleDocTemplate

    pdfmetrics.registerFont(ttfonts.TTFont("Body", "DejaVuSans.ttf"))
    style = ParagraphStyle("body", fontName="Body", fontSize=9, leading=12)
    paragraphs = Path(source).read_text(encoding="utf-8").split("\n\n")
    SimpleDocTemplate(target).build([Paragraph(escape(text), style) for text in paragraphs])


if __name__ == "__main__":
    globals()[sys.argv[1].replace("-", "_")](*sys.argv[2:])
