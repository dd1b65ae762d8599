"""The guests of a prize room, invited from another node than the one where they play."""

import re

import pytest

from spinword.prizes import approving

pytestmark = pytest.mark.postgres


def test_an_invitation_seats_one_person_until_it_is_revoked(visit, olga, club):
    ann, bob, other = visit(), visit(), visit()
    seats = f"/api/rooms/{club}/seats"
    assert "invitation" in ann.post(seats, json={"name": "Ann"}).json()["detail"]
    for_ann, for_bob = olga.invite(club, "Ann"), olga.invite(club, "Bob")
    assert "invited already" in olga.press("Invite", name="ANN").text
    assert for_bob not in olga.open(f"/operator/rooms/{club}").html

    looked = other.open(for_ann)  # as a chat app does, for its preview
    assert "Ann , you're invited!" in looked.text
    form = ann.open(for_ann)
    for _ in range(2):
        assert ann.press("Accept and go to the room", form).status == 200
    assert "another browser" in other.press("Accept and go to the room", looked).text
    assert "is Ann in that room already" in ann.open(for_bob).text
    assert "not an invitation" in other.open(for_ann[:-1]).text
    bob.accept(for_bob)

    assert ann.sit(club, "Somebody else")["name"] == "Ann"
    bob.sit(club, "")
    socket = bob.connect(club).caught_up()
    assert socket.last("you")["verified"]
    olga.open(f"/operator/rooms/{club}")
    assert "Bob revoked" in olga.press("Revoke Bob's invitation").text
    socket.until(lambda view: view["seats"][1].get("away"))
    assert socket.all("update")[-1]["events"][0]["cause"] == "revoked"
    for command in ("back", "join"):
        assert socket.ask(command)["refusal"] == "needs_account"
    assert "bob@example.com" in socket.do("wallet", "bob@example.com")["text"]
    assert "withdrawn" in bob.open(for_bob).text
    assert bob.accept(olga.invite(club, "Bob")).status == 200

    player = socket.view["seats"][0]["player"]
    olga.open(f"/operator/players?find={player}")
    assert "erase them after that game" in olga.press("Erase Ann").text
    olga.open(f"/operator/rooms/{club}")
    assert "owe nothing" in olga.press("Substitute", who=player, new="easy").text
    assert "changed hands" in olga.press("Seat it, and owe nothing", who=player, new="easy").text
    view = socket.until(lambda view: view["seats"][0].get("computer") == "easy")
    assert view["stage"] == "abandoned"  # Ann was the last human
    assert not any(view["owed"])
    assert "No game is on" in olga.page.text


def link_on(page):
    return re.search(r"/invitations/[\w-]+", page.html)[0]


def test_a_second_click_or_a_reload_shows_the_same_invitation(visit, olga, club):
    form = olga.open(f"/operator/rooms/{club}")
    assert re.search(r"Left for new games: [\d,]+ unseen puzzles .* sats of today's", form.text)
    first, second = (olga.press("Invite", form, name="Cy") for _ in range(2))
    assert link_on(first) == link_on(second) == link_on(olga.open(second.address))
    (other := visit()).sign_in(name="Oskar")
    assert "/invitations/" not in other.open(second.address).html
    assert second.text.count("Cy waiting") == 1


def test_a_new_link_moves_the_account_and_shuts_the_old_browser_out(visit, olga, club):
    lost, found = visit(), visit()
    lost.accept(olga.invite(club, "Dot"))
    old = lost.connect(club).caught_up()
    old.do("wallet", "dot@example.com")
    assert old.caught_up().last("you")["wallet"] == "dot@example.com"
    form = olga.open(f"/operator/rooms/{club}")
    links = {link_on(olga.press("Make a new link for Dot", form)) for _ in range(2)}
    found.accept(*links)
    new = found.connect(club).caught_up().last("you")
    assert (new["player"], new["wallet"]) == (old.last("you")["player"], "dot@example.com")
    for command in (("wallet", "thief@example.com"), ("wheel",), ("forget", "me")):
        assert old.ask(*command)["refusal"] == "link_replaced"
    assert "dot@" not in str(lost.connect(club).caught_up().frames)
    assert lost.delete(f"/api/rooms/{club}/me").status_code == 200
    assert "dot@example.com" in olga.open("/operator/players?find=dot").text


def test_a_guest_whose_page_is_closed_can_be_banned(visit, olga, club):
    (eve := visit()).accept(olga.invite(club, "Eve"))
    assert "banned from this room" in olga.press("Ban", who="eve").text
    assert "banned" in eve.post(f"/api/rooms/{club}/seats", json={}).json()["detail"]


def test_a_guest_who_is_owed_money_is_asked_before_being_erased(visit, olga, books, club):
    (fay := visit()).accept(olga.invite(club, "Fay"))
    socket = fay.connect(club).caught_up()
    books.do(approving.correct, socket.last("you")["player"], 900, "won", 1)
    assert fay.connect(club).caught_up().last("you")["owed"] == 900
    assert "can never be paid" in olga.open("/operator/players?find=fay").text
    refused = fay.delete(f"/api/rooms/{club}/me")
    assert (refused.status_code, "owed 900 sats" in refused.text) == (409, True)
    assert socket.ask("forget", "me")["refusal"] == "still_owed"
    assert "Fay" in olga.open("/operator/players?find=fay").text
    assert fay.delete(f"/api/rooms/{club}/me?anyway=true").status_code == 200
    assert "No player has" in olga.open("/operator/players?find=fay").text
