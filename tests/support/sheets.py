"""Sheets made for a test, and what comes of reading them."""

import csv
import io
import zipfile

import pytest
from openpyxl import Workbook

from threefronts.rules import InputError
from threefronts.rules.files.load import read_encounter


def read(data, name="fight.csv", **options):
    """The encounter, and the report's remarks as one text."""
    reports = []
    content = data.encode() if isinstance(data, str) else data
    encounter = read_encounter(name, content, report=reports.append, **options)
    return encounter, "\n".join(reports[0].remarks)


def combatants(data, name="fight.csv", **options):
    return read(data, name, **options)[0].combatants


def refusal(data, name="fight.csv", **options):
    with pytest.raises(InputError) as caught:
        read(data, name, **options)
    return str(caught.value)


def as_csv(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def workbook(*rows, **tabs):
    book = Workbook()
    if tabs:
        book.remove(book.active)
    for title, content in tabs.items() or [("", rows)]:
        tab = book.create_sheet(title) if title else book.active
        for row in content:
            tab.append(row)
    return book


def saved(book):
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def with_tab_edited(book, old, new, times=1):
    source, edited = zipfile.ZipFile(io.BytesIO(saved(book))), io.BytesIO()
    with zipfile.ZipFile(edited, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in source.namelist():
            part = source.read(name)
            archive.writestr(name, part.replace(old, new, times) if name.endswith("sheet1.xml") else part)
    return edited.getvalue()
