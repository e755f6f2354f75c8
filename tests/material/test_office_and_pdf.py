import io
import zipfile
from datetime import datetime

import docx
import openpyxl
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from openpyxl.styles import Font
from PIL import Image
from reportlab import platypus
from reportlab.lib.styles import ParagraphStyle, getSampleStyleSheet
from reportlab.pdfbase import cidfonts, pdfmetrics

import askwright
from askwright import limits
from askwright.documents.material import Place
from askwright.documents.readers import read_material
from askwright.errors import InputError

STYLES = getSampleStyleSheet()


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


def word_file(text):
    document = docx.Document()
    document.add_paragraph(text)
    return saved(document)


def picture():
    Image.new("RGB", (40, 40)).save(file := io.BytesIO(), "PNG")
    return io.BytesIO(file.getvalue())


def pdf(*parts, **options):
    def furnish(canvas, document):
        canvas.drawString(72, 810, "Lockers Ltd, draft of March")
        canvas.drawString(290, 30, str(document.page))

    pages = {"onFirstPage": furnish, "onLaterPages": furnish} if options.pop("heads", 0) else {}
    platypus.SimpleDocTemplate(file := io.BytesIO(), **options).build(list(parts), **pages)
    return file.getvalue()


def paragraph(text, style="BodyText"):
    return platypus.Paragraph(text, STYLES[style])


def test_word_is_read_with_its_changes_accepted_and_its_numbers_counted():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Lockers Ltd"
    document.add_heading("2 Codes", 1)
    rule = document.add_paragraph("A code lasts ")
    rule._p.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>24</w:delText></w:r></w:del>"))
    rule._p.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>48</w:t></w:r></w:ins>"))
    rule.add_run(" hours.")
    rule.add_run(" It is free.").font.strike = True
    for step in ("Scan the parcel", "Close the door"):
        document.add_paragraph(step, "List Number")
    document.add_picture(picture())

    material = read_material("misnamed.txt", saved(document))

    assert [(block.kind, block.marker, block.text) for block in material.blocks] == [
        ("heading", "2", "Codes"),
        ("paragraph", "", "A code lasts 48 hours."),
        ("item", "1.", "Scan the parcel"),
        ("item", "2.", "Close the door"),
    ]
    assert material.pictures == 1


def test_wrapped_text_that_was_pasted_into_word_is_joined_again():
    text = "A parcel that is not collected is returned to the ware-\nhouse.\nFees apply."
    assert read_material("spec.docx", word_file(text)).text == text.replace("-\n", "")


def test_a_cell_merged_down_in_word_belongs_to_each_of_its_rows():
    document = docx.Document()
    table = document.add_table(3, 3)
    for row, cells in zip(table.rows, ["Size,Zone,Fee", "Small,A,1", ",B,2"], strict=True):
        for cell, text in zip(row.cells, cells.split(","), strict=True):
            cell.text = text
    table.cell(1, 0).merge(table.cell(2, 0))
    last = read_material("fees.docx", saved(document)).blocks[-1]
    assert (last.header, last.cells) == (("Size", "Zone", "Fee"), ("Small", "B", "2"))


def test_a_workbook_is_read_as_it_is_shown():
    book = openpyxl.Workbook()
    sheet = book.active
    for row in (["Fees"], [], ["Size", "Rate", "From"], ["Small", 0.15, datetime(2026, 3, 1)]):
        sheet.append(row)
    sheet.append([None, 2.5, "never"])
    sheet.merge_cells("A4:A5")
    sheet["B4"].number_format, sheet["C5"].font = "0%", Font(strike=True)
    hidden = book.create_sheet("Old")
    hidden["A1"], hidden.sheet_state = "Everything is free.", "hidden"

    material = read_material("fees.xlsx", saved(book))

    assert material.text == "Fees\nSmall | 15% | 2026-03-01\nSmall | 2.5"
    assert material.blocks[-1].place == Place(sheet="Sheet", row=5)


def test_an_archive_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1_000_000)
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", bytes(2_000_000))
    with pytest.raises(InputError, match="unpacks to over the limit of 1 MB"):
        read_material("spec.docx", file.getvalue())


def test_a_pdf_loses_its_furniture_and_keeps_a_table_across_pages():
    long = "When a courier closes the door the system tells the Recipient " * 4 + "at once."
    rows = [["Field", "Type", "Rule"], *([f"F{n}", "Text", f"1 to {n}"] for n in range(60))]
    content = pdf(
        paragraph("Lockers", "Title"),
        paragraph("1 Codes", "Heading1"),
        paragraph(long),
        paragraph("A code lasts <strike>24</strike> <u>48</u> hours."),
        platypus.Table(rows, repeatRows=1, style=[("GRID", (0, 0), (-1, -1), 0.5, "black")]),
        heads=True,
    )

    material = read_material("spec.pdf", content)

    assert material.text.split("\n") == [
        "Lockers",
        "Codes",
        long,
        "A code lasts 48 hours.",
        *(" | ".join(row) for row in rows[1:]),
    ]
    last = material.blocks[-1]
    assert (last.header, last.section) == (tuple(rows[0]), ("Lockers", "Codes"))
    assert last.place.page > 1


def chinese_pdf(text):
    pdfmetrics.registerFont(cidfonts.UnicodeCIDFont("STSong-Light"))
    style = ParagraphStyle("zh", fontName="STSong-Light", wordWrap="CJK")
    return pdf(platypus.Paragraph(text, style))


def test_wrapped_chinese_in_a_pdf_is_one_paragraph():
    text = "快递员关门之后系统生成取件码并通过短信发送给收件人，" * 4 + "同时记录时间。"
    assert read_material("spec.pdf", chinese_pdf(text)).text == text


def test_a_scanned_or_encrypted_pdf_is_refused_with_its_cause():
    with pytest.raises(InputError, match="scanned"):
        read_material("spec.pdf", pdf(platypus.Image(picture())))
    with pytest.raises(InputError, match="encrypted"):
        read_material("spec.pdf", pdf(paragraph("Secret"), encrypt="password"))


@pytest.mark.parametrize(("name", "write"), [("spec.docx", word_file), ("spec.pdf", chinese_pdf)])
async def test_the_file_decides_the_language(engine, script_file, name, write):
    script = script_file("""
        - action_type: ai_say
          action_id: greet
          config: {content: {en: Hello, zh: 你好}}
    """)
    files = [(name, write("取件码的有效期为两天。"))]
    view = await engine.start(askwright.load_script(script), files=files)
    assert view.messages[0].content == "你好"
