"""The `[[twitch]]` tables of the settings file."""

from spinword.frontends.irc.settings import Server, require
from spinword.host.api.options import RoomOptions

_CHAT, _TOKENS = "irc.chat.twitch.tv", "https://id.twitch.tv/oauth2"
_TWITCH_NAME = r"[A-Za-z0-9_]{1,25}"


class TwitchRoom(RoomOptions, frozen=True, kw_only=True):
    channel: str

    def __post_init__(self) -> None:
        require(f"#?{_TWITCH_NAME}", self.channel, "channel", "the streamer's login name")

    @property
    def name(self) -> str:
        return "#" + self.channel.removeprefix("#").lower()


class TwitchSettings(Server, frozen=True, kw_only=True):
    nick: str
    client_id: str = ""  # of the operator's own application, which is no secret
    token_env: str = "SPINWORD_TWITCH_TOKEN"
    auth_url: str = ""
    host: str = _CHAT
    rooms: tuple[TwitchRoom, ...] = ()

    def __post_init__(self) -> None:
        self.check_server("twitch")
        require(_TWITCH_NAME, self.nick, "nick", "the login name of the bot's Twitch account")
        require(r"[A-Za-z0-9]{0,64}", self.client_id, "client_id", "an application's Client ID")
        safe = r"((https://[\w.-]+|http://127\.0\.0\.1)(:\d{1,5})?(/[\w/.-]*)?)?"
        require(safe, self.auth_url, "auth_url", "an https:// address")

    @property
    def key(self) -> str:
        return f"twitch/{self.nick.lower()}"

    @property
    def token_service(self) -> str:
        """Empty for a stand-in server that names none, whose tokens Twitch would not know."""
        return self.auth_url or (_TOKENS if self.host.lower().endswith(".twitch.tv") else "")
