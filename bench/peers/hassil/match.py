"""Matches sentences with hassil and Home Assistant's media intents.

Reads a JSON list of {text, lang} and writes {matches: [{intent, slots}], microseconds}.
hassil is told each sentence's language, and that the speaker is in a room with a player.
"""

import json
import sys
import time

from hassil import Intents, TextSlotList, recognize
from home_assistant_intents import get_intents

LANGUAGES = {"en": "en", "de": "de", "zh": "zh-CN"}
COMMANDS = {
    "HassMediaPause": "pause",
    "HassMediaUnpause": "resume",
    "HassMediaNext": "next",
    "HassMediaPrevious": "previous",
    "HassSetVolume": "volume_set",
    "HassSetVolumeRelative": "volume_by",
}
NO_NAMES = {name: TextSlotList.from_strings([]) for name in ("name", "area", "floor")}
CONTEXT = {"area": "Office"}


def load(language: str) -> Intents:
    source = get_intents(language)
    source["intents"] = {name: source["intents"][name] for name in COMMANDS}
    return Intents.from_dict(source)


def describe(result) -> dict:
    if result is None:
        return {"intent": None, "slots": {}}
    intent = COMMANDS[result.intent.name]
    values = {name: entity.value for name, entity in result.entities.items()}
    if intent == "volume_set":
        return {"intent": intent, "slots": {"level": int(values["volume_level"])}}
    if intent != "volume_by":
        return {"intent": intent, "slots": {}}
    step = values["volume_step"]
    if isinstance(step, str):
        return {"intent": f"volume_{step}", "slots": {}}
    return {"intent": "volume_up" if step > 0 else "volume_down", "slots": {"step": abs(int(step))}}


def main() -> None:
    rows = json.load(sys.stdin.buffer)
    intents = {short: load(language) for short, language in LANGUAGES.items()}

    def match_all() -> list:
        return [
            recognize(row["text"], intents[row["lang"]], slot_lists=NO_NAMES, intent_context=CONTEXT)
            for row in rows
        ]

    match_all()  # Fills hassil's caches.
    started = time.process_time()
    results = match_all()
    microseconds = (time.process_time() - started) * 1e6 / len(rows)
    json.dump({"matches": [describe(result) for result in results], "microseconds": microseconds}, sys.stdout)


if __name__ == "__main__":
    main()
