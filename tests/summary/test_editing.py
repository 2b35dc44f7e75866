import pytest

from qabrowser.errors import QABrowserError
from qabrowser.summary.fluency import fluent
from qabrowser.summary.links import link_at, web_address
from qabrowser.summary.names import Renaming


@pytest.mark.parametrize(
    ("spoken", "tidy"),
    [
        ("Um, so I, I think th- the, uh, cache is cold.", "So I think the cache is cold."),
        ("We… we need the the new one, um.", "We need the new one."),
        ("It is, like, three, you know, or four.", "It is three, or four."),
        ("I think, I think it works. Uh, really?", "I think it works. Really?"),
        ("Is it ready, uh?", "Is it ready?"),
        ("The- the- the plan", "The plan"),
    ],
)
def test_fillers_and_stutters_go(spoken, tidy):
    assert fluent(spoken) == tidy


@pytest.mark.parametrize(
    "text",
    [
        "Uh-huh.",
        "Um.",
        "I know that that is very very slow.",
        "It is done. Done and shipped.",
        "Dial 4 4 in twenty twenty.",
        "The ER needs 5 mm.",
        "Do you know, by any chance, what it is like, there?",
        "Both pre- and post-release.",
        "No, no, it is not.",
        "If you don't click install, click install now.",
    ],
)
def test_meaning_stays(text):
    assert fluent(text) == text


NAMES = {"José Álvarez (Acme)": "P1", "Will Young": "P2", "Sam Lee": "P3", "jo-berg": "P4", "A": "P5"}
NAMES |= {"Kim Ho AM": "P6", "Don Park": "P7", "Room 4 (Uma Roy)": "P8", "TomNever": "P9"}
NAMES |= {"Ida Wu's Presentation": "P10", "Eve's iPad (Eve Moss)": "P11"}
NAMES |= {"Children's Services Jan Doe": "P12", "Tim Ash": "P13", "TimAsh": "P13"}


@pytest.mark.parametrize(
    ("text", "replaced"),
    [
        ("Ask José Álvarez, or jose's team at Acme.", "Ask P1, or P1's team at Acme."),
        ("Dr. ALVAREZ agrees.", "Dr. P1 agrees."),
        (
            "Will you ask Will? He will know, young as he is.",
            "Will you ask P2? He will know, young as he is.",
        ),
        ("I think Will Young will come.", "I think P2 will come."),
        ("ask will young about it", "ask P2 about it"),
        ("Sam Lee, Sam Fox and Sam.", "P3, Sam Fox and [name]."),
        ("Thanks, Sam Lee. Lee said so.", "Thanks, P3. P3 said so."),
        ("I am told Kim Ho AM will go, ho hum.", "I am told P6 will go, ho hum."),
        ("A sample for jo-berg.", "A sample for P4."),
        ("I don't know. Don’t ask Don.", "I don't know. Don’t ask P7."),
        ("Uma is in the room.", "P8 is in the room."),
        ("Tom never said so.", "P9 never said so."),
        ("Write to samlee@example.org.", "Write to P3@example.org."),
        ("Ida has a presentation.", "P10 has a presentation."),
        ("Eve Moss asked Jan Doe about services.", "P11 asked P12 about services."),
        ("ask tim about it", "ask P13 about it"),
    ],
)
def test_names_are_replaced_whole_or_in_part(text, replaced):
    assert Renaming([*NAMES, "Sam Fox"], NAMES).text(text) == replaced


@pytest.mark.parametrize(
    ("label", "text", "replaced"),
    [
        ("Wei (Vivian) Zhang", "Ask Vivian Zhang, or Ms Zhang.", "Ask P, or Ms P."),
        ("Acme - Bob Roy", "Thanks, Bob. Bob Roy is next.", "Thanks, P. P is next."),
        ("Ann Lee / Bob Roy", "Ann and Bob Roy", "P and P"),
        ("Lumi | Orbit Labs", "Lumi is at Orbit Labs.", "P is at Orbit Labs."),
        ("Ann Lee | Blue Orbit", "Ann is at Blue Orbit.", "P is at Blue Orbit."),
        ("Łukasz Sørensen", "Lukasz, or Mr Sorensen", "P, or Mr P"),
        ("bob92", "Over to Bob.", "Over to P."),
        ("Al Smith", "Thanks, Al. See Roy et al. on that.", "Thanks, P. See Roy et al. on that."),
        ("Speaker1", "Speaker notes are on.", "Speaker notes are on."),
    ],
)
def test_the_name_is_found_in_an_odd_label(label, text, replaced):
    assert Renaming([label], {label: "P"}).text(text) == replaced


@pytest.mark.parametrize(
    ("typed", "link"),
    [
        ("https://www.youtube.com/watch?v=abc&t=5s", "https://www.youtube.com/watch?v=abc&t=75"),
        ("youtu.be/abc", "https://youtu.be/abc?t=75"),
        ("https://example.org/a b(1).mp4", "https://example.org/a%20b%281%29.mp4#t=75"),
        ("https://example.org/play?at={t}s", "https://example.org/play?at=75s"),
    ],
)
def test_links(typed, link):
    assert link_at(web_address(typed), 75.6) == link


@pytest.mark.parametrize("typed", ["javascript:alert(1)", "recording.mp4", "https://", "http://[x"])
def test_only_web_addresses_are_linked(typed):
    with pytest.raises(QABrowserError, match="not a web address"):
        web_address(typed)
