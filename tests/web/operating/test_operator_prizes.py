"""The operator's list of prizes, and what a double click does on any operator's page."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from spinword.prizes import approving, batches, claims
from spinword.prizes.settings import PrizeSettings
from spinword.store import players
from spinword.store.db.database import FILE_NAME, Database
from spinword.store.money import ledger, payouts, restores
from spinword.store.money.ledger import Account
from spinword.store.money.payouts import Payment
from tests.support.browser.tabs import chromium
from tests.support.lightning.books import Books, address
from tests.support.operating import PASSWORD, Reader
from tests.support.programs import wait_until
from tests.support.web import web_server

SETTINGS = """
[prizes]
network = "regtest"
[[web.rooms]]
name = "North"
rules = "quick"
packs = ["known"]
prizes = true
"""
REGTEST = PrizeSettings(network="regtest")
PRIZES = "/operator/prizes"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = web_server(tmp_path_factory.mktemp("prizes"), SETTINGS)
    server.env["SPINWORD_OPERATOR_PASSWORD"] = PASSWORD
    with server:
        server.north = re.search(r"North: \S+/(\w+)", server.log)[1]
        yield server
        assert "ERROR" not in server.log


@pytest.fixture
def books(server):
    """Nothing that a test leaves is owed in the next."""
    with closing(Database(server.folder / "data" / FILE_NAME)) as database:
        yield (books := Books(database))
        for claim in books.do(claims.everyone, REGTEST):
            if claim.owed:
                books.do(approving.correct, claim.player, -claim.owed, "the test is over", 1)


@pytest.fixture(scope="module")
def olga(server):
    with Reader(server) as reader:
        reader.sign_in()
        yield reader


def export(books):
    return books.do(batches.open_batch, REGTEST, books.do(batches.plan, REGTEST, 2).due, 2).number


def test_the_banner_names_the_person_and_the_sum_and_says_what_comes_next(olga, books):
    for name, sats, wallet, then in (
        ("ann", 5000, "", "It goes out with the next payment."),
        ("bob", 1000, address(1), "It goes out with the next batch."),
        (
            "cy",
            999,
            address(2),
            "That is too small for a batch, and waits until it adds up to 1,000",
        ),
    ):
        books.win(name, sats, wallet, approved=False)
        olga.open(PRIZES)
        page = olga.press(f"Approve {sats:,} sats for {name}")
        assert f"Approved {sats:,} sats for {name} (id-{name}). {then}" in page.text
    assert "cy too small for a batch" in page.text
    assert "approval of 5,000 sats for ann" in olga.press("Withdraw approval for ann").text


def test_money_on_its_way_is_shown_with_the_address_that_it_goes_to(
    olga, books, server, run, monkeypatch
):
    books.win("di", 2000, address(3))
    number = export(books)
    books.win("di", 700, address(4), approved=False)
    both = (
        f"700 sats owed, to {address(4)} 2,000 sats in batch {number}, to {address(3)} on its way"
    )
    assert both in olga.open(PRIZES).text
    monkeypatch.setenv("SPINWORD_DATA", str(server.folder / "data"))
    owed, sending = (
        row.split()[3:] for row in run("prizes", "list").splitlines() if "id-di" in row
    )
    assert (owed[:2], owed[-1]) == (["700", "0"], address(4))
    assert (sending[:2], sending[-1]) == (["0", "2,000"], address(3))


def test_an_old_page_does_not_approve_a_later_prize(olga, books):
    books.win("dee", 2000, address(6), approved=False)
    old = olga.open(PRIZES)
    for _ in range(2):
        assert "Approved 2,000" in olga.press("Approve 2,000 sats for dee", old).text
    books.do(batches.mark_paid, export(books), "cd" * 32, 3)
    books.win("dee", 3000, None)
    assert "look again" in olga.press("Approve 2,000 sats for dee", old).text
    assert books.claim("dee").payable == 0
    assert "Approved 3,000" in olga.press("Approve 3,000 sats for dee").text


def test_a_stuck_payment_and_a_doubtful_sum_stand_out(olga, books):
    books.win("ed", 300)
    draft = Payment(
        player="id-ed", sats=300, wallet="ed@wallet.example", approver="op", opened_at=1
    )
    number = books.do(payouts.open_payment, draft).number
    books.do(payouts.change_open, number, stuck=True, note="It is stuck: use `settle <b>`.")
    for name in ("fay", "gus"):
        books.win(name, 10, "both@wallet.example", approved=False)
    page = olga.open(PRIZES)
    assert f"in payment {number}, to ed@wallet.example stuck" in page.text
    assert "use <code>settle &lt;b&gt;</code>" in page.html
    assert page.text.count("Deserves a look. One wallet serves several seats") == 2


def test_two_guests_of_one_name_are_told_apart(olga, books, server):
    olga.invite(server.north, "Sam")
    olga.press("Revoke Sam's invitation")
    olga.invite(server.north, "Sam")
    ids = {player.id for player in books.do(players.named, "Sam")}
    for player in ids:
        books.do(ledger.post, player, 400, Account.PRIZES, Account.OWED, reason="prize", now=1)
        books.do(players.set_wallet, player, f"{player}@wallet.example")
    page = olga.open(PRIZES)
    shown = re.findall(
        r"Guest of North , invited \d\d \w+ \d{4}, \d\d:\d\d UTC · id (\w+)", page.text
    )
    assert sorted(shown) == sorted(player[:6] for player in ids)
    assert len(shown) == 2
    assert f"for Sam ({shown[1]})." in olga.press(f"Approve 400 sats for Sam ({shown[1]})").text


@pytest.fixture(scope="module")
def browser(server):
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module", params=[True, False], ids=["with scripts", "without"])
def page(request, browser, server, olga):
    context = browser.new_context(
        base_url=server.url,
        viewport={"width": 800, "height": 1700},  # so that nothing scrolls
        java_script_enabled=request.param,
        reduced_motion="reduce",
    )
    context.add_cookies(
        [{"name": name, "value": value, "url": server.url} for name, value in olga.cookies.items()]
    )
    page = context.new_page()
    page.scripts = request.param
    yield page
    context.close()


def click(page, count):
    page.mouse.down(click_count=count)
    page.mouse.up(click_count=count)


def aim(page, name):
    button = page.get_by_role("button", name=name)
    button.hover()  # which waits until it can be clicked
    return button.bounding_box()


@pytest.mark.browser
@pytest.mark.parametrize("slow", [False, True], ids=["fast", "slow"])
def test_a_double_click_approves_one_person(page, books, slow):
    names = [f"{name}{slow:d}{page.scripts:d}" for name in ("hal", "ivy", "jo", "kit")]
    for name in names:
        books.win(name, 5000, approved=False)
    page.goto(PRIZES)
    aim(page, f"Approve 5,000 sats for {names[0]}")
    page.get_by_role("button", name=f"Approve 5,000 sats for {names[0]}").click()
    box = aim(page, f"Approve 5,000 sats for {names[1]}")  # with a banner, as the next page has
    posted = []
    page.on(
        "request", listener := lambda sent: sent.method == "POST" and posted.append(sent.post_data)
    )
    # Slowed, so that a busy machine cannot turn the second click into a new decision.
    devtools = page.context.new_cdp_session(page)
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 0.05})
    click(page, 1)
    if slow:
        expect(page.get_by_role("status")).to_contain_text(names[1])
        page.wait_for_load_state()
        assert (
            page.get_by_role("button", name=f"Approve 5,000 sats for {names[2]}").bounding_box()
            == box
        )
    click(page, 2)
    expect(page.get_by_role("status")).to_contain_text("Approved")
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 1})
    aim(page, f"Approve 5,000 sats for {names[3]}")
    page.remove_listener("request", listener)
    assert all(f"id-{names[1]}" in form for form in posted)
    assert [books.claim(name).payable for name in names] == [5000, 5000, 0, 0]


@pytest.mark.browser
@pytest.mark.parametrize("page", [True], indirect=True)
def test_a_double_click_on_invite_keeps_the_link(page, server, books):
    page.goto(f"/operator/rooms/{server.north}")
    page.get_by_label("Their name").fill("Lou")
    posted = []
    page.on("request", lambda sent: sent.url.endswith("/invite") and posted.append(sent))
    page.get_by_role("button", name="Invite", exact=True).hover()
    devtools = page.context.new_cdp_session(page)
    network = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", network | {"latency": 600})
    click(page, 1)
    wait_until(lambda: books.do(players.named, "Lou"))  # and the answer is still on its way
    click(page, 2)
    devtools.send("Network.emulateNetworkConditions", network | {"latency": 0})
    expect(page.get_by_label("The invitation")).to_have_value(re.compile("/invitations/"))
    assert len(posted) == 1


def test_after_a_restore_the_page_says_why_and_takes_each_approval_afresh(olga, books):
    books.win("mo", 2000, address(5))
    number = export(books)
    books.win("ned", 600, approved=False)
    before = olga.open(PRIZES)
    books.do(restores.hold_payments, 1_800_000_000_000)
    page = olga.press("Approve 600 sats for ned", before)
    assert "from before a restore" in page.text
    assert "The books were restored from a backup on 2027-01-15 08:00 UTC" in page.text
    assert books.claim("ned").payable == 0
    assert "2,000 sats for mo" in olga.press(f"Approve batch {number} again for mo").text
    olga.press("Approve 600 sats for ned")
    assert (books.claim("mo").restored, books.claim("ned").payable) == ([], 600)
