"""What came of adding files to the binder, in words and as a document."""

from collections import Counter
from collections.abc import Callable

from tablewright.phrase import Words, _, counted
from tablewright.table.adventures.merging import Report


def summary(report: Report) -> list[Words]:
    counts = Counter[str](each.what if each.outcome == "added" else each.outcome for each in report.merged)
    sentences = {
        "card": counted("{n} card was added.", "{n} cards were added.", counts["card"]),
        "picture": counted("{n} picture was added.", "{n} pictures were added.", counts["picture"]),
        "replaced": counted("{n} file replaced yours.", "{n} files replaced yours.", counts["replaced"]),
        "kept": counted(
            "{n} file was left out in favor of yours.",
            "{n} files were left out in favor of yours.",
            counts["kept"],
        ),
        "unchanged": counted(
            "{n} file was in the binder already.",
            "{n} files were in the binder already.",
            counts["unchanged"],
        ),
    }
    return [sentence for key, sentence in sentences.items() if counts[key]]


def remarks(report: Report) -> list[Words]:
    skipped = (_("Skipped {file}: {why}", file=file, why=why) for file, why in report.skipped)
    return [*skipped, *(_("Check {file}: {why}", file=file, why=why) for file, why in report.warnings)]


def report_document(report: Report, say: Callable[[Words], str]) -> dict[str, object]:
    def listed(what: str) -> list[dict[str, str]]:
        return [{"name": each.name, "outcome": each.outcome} for each in report.merged if each.what == what]

    return {
        "cards": listed("card"),
        "pictures": listed("picture"),
        "skipped": [{"file": file, "message": say(words)} for file, words in report.skipped],
        "warnings": [{"file": file, "message": say(words)} for file, words in report.warnings],
    }
