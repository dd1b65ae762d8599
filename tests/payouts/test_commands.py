import json
import os
import subprocess
from collections import Counter
from decimal import Decimal
from hashlib import sha256

import bech32m
import pytest
from typer.testing import CliRunner

from spinword.cli.app import app
from spinword.errors import Problem
from spinword.prizes import claims
from spinword.prizes.lightning.lnbits import KEY_VARIABLE
from spinword.prizes.settings import PrizeSettings
from tests.support.hosting import Channel, hear, open_host, person
from tests.support.lightning.books import Books, address
from tests.support.lightning.lnbits_mock import Pretend
from tests.support.programs import need

pytestmark = [pytest.mark.payouts, pytest.mark.parametrize("where", ["sqlite"], indirect=True)]


@pytest.fixture(autouse=True)
def settings_here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv(KEY_VARIABLE, raising=False)
    (tmp_path / "spinword.toml").write_text('[prizes]\nnetwork = "regtest"\n')


def prizes(*arguments):
    result = CliRunner().invoke(app, ["prizes", *arguments], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout) if "--json" in arguments else result.stdout


async def test_a_prize_won_in_a_room_reaches_the_wallet_set_there(database, tmp_path):
    async with open_host(tmp_path / "data") as host:
        channel = await Channel.open(host, rules="quick", prizes=True)
        await channel.begin()
        await channel.play()
        won = sum(claim.owed for claim in Books(database).do(claims.everyone, PrizeSettings()))
        for name in ("ann", "bob", "cy"):
            await hear(channel.room, person(name), f"!wallet <lightning:{name}@wallet.example>.")
        prizes("approve", "--all")
        world = Pretend(database)
        await world.pay()
    assert world.spent == won > 0
    assert prizes("list") == "Nothing is owed.\n"
    assert sum(claim["paid"] for claim in prizes("list", "--all", "--json")) == won


def test_approving_says_what_was_approved_and_can_be_withdrawn(books):
    books.win("ann", 1500, approved=False)
    books.win("bob", 20, wallet=None)
    assert (
        prizes("approve", "ann", "--sats", "900")
        == "Approved 900 sats for ann to ann@wallet.example\n"
    )
    assert "900 approved" in prizes("list")
    prizes("approve", "--all", "--withdraw")
    for refused in (["ann", "bob"], ["ann", "--wallet", "old@wallet.example"], [], ["zed"]):
        with pytest.raises(Problem):
            prizes("approve", *refused)
    assert [c["status"] for c in prizes("list", "--json")] == ["needs approval", "no wallet"]


def test_a_winner_with_no_wallet_is_not_passed_over_in_silence(books):
    books.win("bob", 20, wallet=None)
    for command in (["list"], ["approve", "--all"]):
        assert "Waiting for winners to set a wallet with !wallet: 20 sats." in prizes(*command)


async def test_a_guest_is_told_that_prizes_and_wallets_belong_to_an_account(database, host):
    channel = await Channel.open(host, rules="quick", prizes=True)
    for text in ("!balance", "!wallet", "!wallet ann@wallet.example"):
        assert "as a guest" in (await channel.say("ann", text, verified=False)).lines[0].text
    assert "wallet.example" not in Books(database).everything()


def test_the_list_says_which_command_each_prize_waits_for(books):
    books.win("ann", 1500, approved=False)
    books.win("bob", 700)
    books.win("cy", 2000, address(1))
    books.win("di", 999, address(2))
    said = prizes("list")
    assert said.count("too small for a batch") == 1
    assert said.splitlines()[-3:] == [
        "Waiting for `spinword prizes approve --all`: 1,500 sats.",
        "Waiting for `spinword prizes pay`: 700 sats.",
        "Waiting for `spinword prizes export`: 2,000 sats.",
    ]
    prizes("export")
    for command in ("list", "export"):
        assert "Once it is sent: spinword prizes mark-paid 1 TXID" in prizes(command)


async def test_withdrawing_every_approval_reaches_an_open_payment(books):
    books.win("ann", 1500)
    world = Pretend(books.database)
    world.next_status = "failed"
    await world.pay()
    assert "1,500 sats already on the way may still" in prizes("approve", "--all", "--withdraw")
    assert not books.payments("ann")[0].approved


def test_a_dry_run_needs_no_key_and_changes_nothing(books):
    books.win("ann", 1500)
    books.win("bob", 700, approved=False)
    before = books.everything()
    assert prizes("pay", "--dry-run").splitlines() == [
        "Would pay: 1,500 sats for ann to ann@wallet.example.",
        "Held: 700 sats for bob to bob@wallet.example. "
        "Needs approval: spinword prizes approve id-bob",
    ]
    assert books.everything() == before


def test_paying_names_the_setting_or_key_that_it_lacks(books, tmp_path):
    with pytest.raises(Problem, match="lnbits_url"):
        prizes("pay")
    (tmp_path / "spinword.toml").write_text('[prizes]\nlnbits_url = "http://lnbits.invalid"\n')
    with pytest.raises(Problem, match=KEY_VARIABLE):
        prizes("pay")


def test_a_correction_shows_in_the_history(books):
    books.win("ann", 1500)
    assert (
        prizes("correct", "ann", "--take", "500", "--reason", "a \x1b[2Jtypo")
        == "ann is now owed 1,000 sats.\n"
    )
    assert "500  owed > prizes  correction: a [2Jtypo" in prizes("history", "ann")
    assert len(prizes("history", "--json", "--limit", "1")["ledger"]) == 1


@pytest.mark.parametrize(
    ("unit", "amount"),
    [("BTC", "0.00025001"), ("mBTC", "0.25001"), ("bits", "250.01"), ("sat", "25001")],
)
def test_a_csv_is_in_the_unit_asked_for_and_holds_no_names(books, tmp_path, unit, amount):
    books.win("=cmd()", 25_001, address(1))
    said = prizes("export", "--csv", unit.lower())
    assert (tmp_path / f"batch-1-in-{unit}.csv").read_text() == f"{address(1)},{amount}\n"
    assert f"pays {amount} {unit} (25,001 sats)" in said


def test_a_batch_whose_file_was_not_written_can_be_written_again_until_it_closes(books, tmp_path):
    books.win("ann", 2000, address(1))
    with pytest.raises(Problem, match="BTC, mBTC"):
        prizes("export", "--csv", "dollars")
    (tmp_path / "batch-1-in-BTC.json").mkdir()
    with pytest.raises(Problem, match="--batch 1"):
        prizes("export")
    assert "none was made" in prizes("export")
    assert prizes("export", "--batch", "1", "--csv", "sat", "--json")["sats"] == 2000
    with pytest.raises(Problem, match="--unsent"):
        prizes("cancel", "1")
    prizes("cancel", "1", "--unsent")
    with pytest.raises(Problem, match="cancelled"):
        prizes("export", "--batch", "1")


def test_real_electrum_builds_an_exported_batch_with_the_right_amounts(books, tmp_path):
    program = need("electrum")

    def electrum(*arguments, given=""):
        command = [program, *arguments, "--regtest", "--offline", "-D", tmp_path / "electrum"]
        env = {"PATH": os.defpath, "HOME": str(tmp_path)}
        done = subprocess.run(
            command, input=given, env=env, capture_output=True, text=True, timeout=90
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.strip()

    owed = {address(1): 1000, address(2, kind="0020"): 123_456_789, address(3, kind="5120"): 25_001}
    for place, (wallet, sats) in enumerate(owed.items()):
        books.win(f"winner{place}", sats, wallet)
    books.win("housemate", 2000, address(1))
    owed[address(1)] += 2000
    books.win("dusty", 999, address(4))
    file = tmp_path / prizes("export", "--json")["file"]

    electrum("create")
    electrum("addtransaction", _coin_for(electrum("getunusedaddress"), 2 * 10**8))
    built = electrum("paytomany", "-", "--feerate", "1", given=file.read_text())
    outputs = json.loads(electrum("deserialize", built))["outputs"]
    paid = Counter()
    for output in outputs:
        paid[output["address"]] += output["value_sats"]
    assert len(paid) == len(owed) + 1  # and the change
    assert {wallet: paid[wallet] for wallet in owed} == owed
    assert sum(Decimal(btc) for _, btc in json.loads(file.read_text())) == Decimal("1.2348479")

    assert "is now marked paid: 123,484,790 sats" in prizes("mark-paid", "1", _id_of(built))
    assert books.of("winner1") == (0, 0, 123_456_789)
    assert books.of("dusty") == (999, 0, 0)


def _coin_for(wallet, sats):
    """A made-up transaction with one input and one output."""
    version, program = bech32m.decode("bcrt", wallet)
    script = bytes([version, len(program), *program])
    spends = "01" + "11" * 32 + "00000000" + "0151" + "ffffffff"
    pays = "01" + sats.to_bytes(8, "little").hex() + f"{len(script):02x}" + script.hex()
    return f"02000000{spends}{pays}00000000"


def _id_of(transaction):
    """The hash of a transaction less its witnesses. Ours have one input, and few outputs."""
    raw = bytes.fromhex(transaction)
    if raw[4:6] == b"\x00\x01":
        end = 7 + 36  # of the coin that the input spends
        end += 1 + raw[end] + 4
        outputs, end = raw[end], end + 1
        for _ in range(outputs):
            end += 8 + 1 + raw[end + 8]
        raw = raw[:4] + raw[6:end] + raw[-4:]
    return sha256(sha256(raw).digest()).digest()[::-1].hex()
