"""The passes that make one day's steps, or one row's, hold for others. Pure."""

from datetime import date

import pytest

from openfang.core.actions import Fingerprint
from openfang.core.errors import UserError
from openfang.web.skills.shopping_list import read_list_line
from openfang.web.tools.downloads import document_name
from openfang.web.workflows.compile.answer_sources import has_additions
from openfang.web.workflows.compile.downloads import asks_for_every_file, with_every_download
from openfang.web.workflows.compile.generalise import Parameters, with_lists
from openfang.web.workflows.compile.sign_in import with_sign_in_optional
from openfang.web.workflows.compile.table_parameters import for_other_rows
from openfang.web.workflows.format import Do, Expect, InCart, Matching, Workflow
from openfang.web.workflows.parameters import filled


@pytest.mark.parametrize(
    ("line", "read"),
    [
        ("2 x oat milk", ("oat milk", 2)),
        ("12× eggs", ("eggs", 12)),
        ("oat milk x3", ("oat milk", 3)),
        ("3 x 7 Up", ("7 Up", 3)),
        ("7 Up", ("7 Up", 1)),
        ("Poco X3", ("Poco X3", 1)),
        ("2X Poco X3", ("Poco X3", 2)),
        ("0 x milk", ("0 x milk", 1)),
        ("timber 2 x 4", ("timber 2 x 4", 1)),
    ],
)
def test_a_lists_line_has_a_count_only_beside_an_x(line, read):
    assert read_list_line(line)[:2] == read


def test_single_additions_become_one_list():
    steps = [Do(do="add_to_cart", product="tea", site="shop.example", quantity=2)]
    steps += [Do(do="add_to_cart", product=name) for name in ("jam", "rye")]
    assert with_lists(steps) == [Do(do="add_to_cart", site="shop.example", items=["2 x tea", "1 x jam", "1 x rye"])]


@pytest.mark.parametrize(
    ("names", "matching"),
    [
        (["PDF", "PDF"], Matching(role="link", name="PDF", exact=True)),
        (["Invoice May"], Matching(role="link", name="Invoice")),
        (["INV-2041.pdf", "INV-2042.pdf"], Matching(role="link", name="INV")),
    ],
)
def test_downloads_become_every_link_like_them(names, matching):
    links = [Fingerprint(role="link", name=name) for name in names]
    (loop,) = with_every_download([Do(do="click", target=link, expect=Expect(download=True)) for link in links])
    assert loop.for_each == matching


@pytest.mark.parametrize(
    ("request_", "every"),
    [
        ("Fetch the new invoices", True),
        ("Sign in to bank.example and download all statements into ~/Bank", True),
        ("Save each month's new invoices", True),
        ("Download my new energy bill", True),
        ("Download the PDF of every order as a file", True),
        ("Find all of this year's receipts, and download them", True),
        ("For each order, download the receipt", True),
        ("Edit it on a new branch. Download the new branch\nas a ZIP.", False),
        ("Get all open issues closed, then download the changelog", False),
        ("Download the price list every Monday", False),
        ("Download the manual from the page of all new products", False),
        ("Download all files as a ZIP", False),
    ],
)
def test_every_file_is_fetched_only_if_that_is_said_of_the_files(request_, every):
    assert asks_for_every_file(request_) is every


def test_a_document_is_known_by_its_number_and_not_by_its_signature():
    def name(query):
        return document_name("https://a.example/", Fingerprint(role="link", attributes={"href": f"/get?{query}"}))

    assert name("id=1&sig=a7") == name("id=1&sig=f2") != name("id=2&sig=a7")


def test_the_button_of_the_product_searched_for_follows_the_search():
    parameters = Parameters()
    parameters.extract(Do(do="fill", target=Fingerprint(role="textbox", name="Search"), text="blue mug"))

    def add(title):
        button = Fingerprint(role="button", name="Add", near=title, attributes={"value": "17", "twins": "3"})
        return parameters.extract(Do(do="click", target=button, cart=InCart(product=title)))

    assert add("Blue Mug").target == Fingerprint(
        role="button", name="Add", near="{{search}}", attributes={"twins": "3"}
    )
    assert add("Blue Mug").cart.product == "{{search}}"
    assert add("Blue Mug Lid").target.near == "Blue Mug Lid"


def test_a_sign_in_typed_at_the_cursor_is_optional_from_the_click_before_it():
    name = Fingerprint(role="textbox", name="Email")
    signing_in = [
        Do(do="click", target=name),
        Do(do="type", text="ada@example.com"),
        Do(do="fill", target=Fingerprint(role="textbox", name="Password"), text="{{vault:shop}}"),
        Do(do="press", key="Enter"),
    ]
    _, optional = with_sign_in_optional([Do(do="navigate", url="https://shop.example"), *signing_in])
    assert (optional.if_present, optional.steps) == (name, signing_in)


def test_a_vault_placeholder_is_no_parameter_however_it_is_spaced():
    assert filled("{{ vault:shop }} {{ a }}", {"a": 1}, date(2026, 3, 6)) == "{{ vault:shop }} 1"


def test_only_what_appears_is_worth_a_models_look():
    seen = ["Updated 09:14", "09:00", "14:00"]
    assert not has_additions(seen, ["Updated 10:14", "14:00"])
    assert has_additions(seen, [*seen, "09:00"])


ROW = {"first": "Ada", "last": "Ng", "lunch": "yes"}


def enrolment(name="Ada Ng", request="Enrol Ada Ng for the spring term, lunch: yes", **more):
    radio = {"role": "radio", "name": "Yes", "attributes": {"name": "lunch", "value": "1"}}
    steps = [{"do": "fill", "target": "#" + key, "text": f"{{{{{key}}}}}"} for key in ("name", *more)]
    return Workflow(
        request=request, parameters={"name": name, **more}, steps=[*steps, {"do": "click", "target": radio}]
    )


def test_a_rows_cells_become_its_columns():
    name, term, lunch, _ = (workflow := for_other_rows(enrolment(term="Spring"), ROW)).steps
    assert list(workflow.parameters) == list(ROW) and "Ada" not in workflow.request
    assert (name.text, term.text) == ("{{first}} {{last}}", "Spring")
    assert lunch.target == Fingerprint(role="radio", name="{{lunch}}", attributes={"name": "lunch"})


def test_a_cell_is_found_whatever_its_letters():
    workflow = for_other_rows(enrolment("Ada Weiß", "Enrol Ada Weiß, lunch: yes"), ROW | {"last": "Weiß"})
    assert workflow.steps[0].text == "{{first}} {{last}}"


@pytest.mark.parametrize(
    ("workflow", "row", "reason"),
    [
        (enrolment(title="Ms"), ROW, "neither in the row nor in the task"),
        (enrolment(), ROW | {"born": "1990-04-02"}, "column 'born'"),
        (enrolment("Ng, Ada"), ROW | {"note": ""}, "is empty"),
        (enrolment(), ROW | {"parking": "Yes"}, "Two cells"),
        (enrolment(request="Enrol Ada Ng, lunch: yes, if there is room"), ROW, "leaves a choice"),
    ],
)
def test_a_row_that_took_thought_teaches_nothing(workflow, row, reason):
    with pytest.raises(UserError, match=reason):
        for_other_rows(workflow, row)
