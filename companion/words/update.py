"""Brings every catalogue up to date with the code, and names what is left to translate."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

from companion.words import catalogue

MARKS = {"N_": None, "Nn_": (1, 2), "Np_": ((1, "c"), 2), "_": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}
SOURCES = [("**.py", "python"), ("**.js", "javascript")]


def template() -> Catalog:
    """Every text in the code."""
    texts = Catalog()
    for file, _, text, _, context in extract_from_dir(Path(__file__).parents[1], SOURCES, keywords=MARKS):  # type: ignore[arg-type]
        texts.add(text, locations=[(Path(file).as_posix(), 0)], context=context)
    return texts


def forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text] if isinstance(text, str) else list(text or [""])


def faults(translated: Catalog, texts: Catalog) -> Iterator[str]:
    for text in filter(lambda text: text.id, texts):
        if fault := _fault(translated.get(text.id, text.context), text, translated.num_plurals):
            yield f"{fault}: {forms(text.id)[0]}"
    for entry in translated:
        if entry.id and not texts.get(entry.id, entry.context):
            yield f"stale: {forms(entry.id)[0]}"


def _fault(entry: Message | None, text: Message, plurals: int) -> str:
    if not entry or not all(said := forms(entry.string)) or len(said) != (plurals if text.pluralizable else 1):
        return "missing"
    if entry.fuzzy or forms(entry.id) != forms(text.id) or catalogue.for_pages(entry) != catalogue.for_pages(text):
        return "stale"
    english = forms(text.id)
    needed, known = set.intersection(*map(_arguments, english)), set.union(*map(_arguments, english))
    try:
        used = list(map(_arguments, said))
    except ValueError:
        return "mismatched braces"
    if catalogue.for_pages(text) and any(":capital}" in form for form in said):
        return "mismatched arguments"  # the scripts know no formats
    # Only a form that stands for one number can say it in words.
    fits = all(needed - {("count", "")} <= names <= known for names in used) and used[-1] == known
    return "" if fits else "mismatched arguments"


def _arguments(text: str) -> set[tuple[str, str]]:
    """Each with its format, but for `capital`, which goes with the order of the words."""
    fields = Formatter().parse(text)
    return {(name, (spec or "").replace("capital", "")) for _, name, spec, _ in fields if name is not None}


def write(translated: Catalog, file: Path) -> None:
    with file.open("wb") as out:
        write_po(out, translated, width=0, ignore_obsolete=True, include_lineno=False)


def update(language: str, texts: Catalog) -> list[str]:
    file = catalogue.LOCALES / f"{language}.po"
    translated = catalogue.read(language) if file.exists() else Catalog(language, project="Table Companion")
    translated.update(texts, no_fuzzy_matching=True, update_creation_date=False)
    write(translated, file)
    return [f"{file.name}: {fault}" for fault in faults(translated, texts)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("new", nargs="*", metavar="LANGUAGE", help="begins a catalogue for this one too, such as it")
    wanted, texts = {*catalogue.languages(), *parser.parse_args().new} - {catalogue.ENGLISH}, template()
    left = [fault for language in sorted(wanted) for fault in update(language, texts)]
    print("\n".join(left) or "Every text is translated.")
    return 1 if left else 0


if __name__ == "__main__":
    sys.exit(main())
