"""A time of day in English: our way first, then those of other translators."""

from smt.text.numbers.wording import spell

_NIGHT = ("晚上", "晚间", "夜里", "夜间", "深夜", "半夜", "午夜", "晚")
_MORNING = ("凌晨", "清晨", "早晨", "早上", "上午", "早")
_PERIODS = {"a.m.": ("in the morning", "at night"), "p.m.": ("in the afternoon", "in the evening", "at night")}


def half_of_day(hour: int, part: str) -> str:
    """Whether an hour in a part of the day is "a.m." or "p.m.": empty if no part was named."""
    if not part:
        return ""
    if hour > 12:
        return "a.m." if hour == 24 else "p.m."
    if part in _NIGHT:
        return "a.m." if hour < 5 or hour == 12 or (hour == 5 and "夜" in part) else "p.m."
    if part in _MORNING:
        return "p.m." if hour == 12 and part == "上午" else "a.m."
    return "a.m." if part == "中午" and hour in (10, 11) else "p.m."


def times(hour: int, minutes: int, half: str) -> list[str]:
    """`minutes` are negative for a time before the hour."""
    if minutes < 0:
        if half and hour % 12 == 0:
            half = "a.m." if half == "p.m." else "p.m."
        hour, minutes = 12 if hour == 1 else (hour - 1) % 24, minutes + 60
    dial = hour % 12 or 12
    faces = _faces(dial, minutes)
    if half:
        return _in_half(faces, dial, minutes, half)
    if 0 < hour <= 12:
        ours = faces[0] if minutes else f"{hour} o'clock"
        figures = [f"{hour:02}:{minutes:02}", f"{hour + 12}:{minutes:02}"]
        return [ours, *faces, *figures, *_suffixed(faces, "a.m."), *_suffixed(faces, "p.m.")]
    others = _in_half(faces, dial, minutes, "p.m." if hour % 24 else "a.m.")
    return others if hour % 24 == 0 else [f"{hour}:{minutes:02}", *others, *faces]


def hour_ranges(first: int, joiner: str, last: int, minutes: int, part: str) -> list[str]:
    first_half, last_half = half_of_day(first, part), half_of_day(last, part)
    if part in _MORNING and last == 12:
        last_half = "p.m."
    if last > 12 and not part:
        return [f"{first}:00 {joiner} {end}" for end in times(last, minutes, "")]
    starts = [str(first % 12 or 12), spell(first)] if first_half == last_half else times(first, 0, first_half)[:1]
    return [f"{start} {joiner} {end}" for start in starts for end in times(last, minutes, last_half)]


def _in_half(faces: list[str], dial: int, minutes: int, half: str) -> list[str]:
    # No bare face is listed: a rule learned from "three tomorrow afternoon" would say the afternoon twice.
    wordings = _suffixed(faces, half) + [f"{face} {period}" for face in faces for period in _PERIODS[half]]
    if (dial, minutes) == (12, 0):
        name = "noon" if half == "p.m." else "midnight"
        return [f"12 {name}", name, f"twelve {name}", f"12:00 {name}", *wordings]
    return [*wordings, f"{dial + 12}:{minutes:02}"] if half == "p.m." and dial < 12 else wordings


def _faces(dial: int, minutes: int) -> list[str]:
    hour = spell(dial)
    if not minutes:
        return [str(dial), f"{dial}:00", hour, f"{dial} o'clock", f"{hour} o'clock"]
    spoken = spell(minutes) if minutes > 9 else f"oh {spell(minutes)}"
    faces = [f"{dial}:{minutes:02}", f"{dial}.{minutes:02}", f"{hour} {spoken}", f"{hour}-{spoken}"]
    gap = min(minutes, 60 - minutes)
    counts = {30: ("half",), 15: ("a quarter", "quarter")}.get(gap, (spell(gap), f"{spell(gap)} minutes"))
    following = dial % 12 + 1
    anchors = (f"past {hour}", f"past {dial}", f"after {hour}") if minutes <= 30 else (f"to {spell(following)}",)
    return faces + [f"{count} {anchor}" for count in counts for anchor in anchors]


def _suffixed(faces: list[str], half: str) -> list[str]:
    short = half.replace(".", "")
    return [face + suffix for face in faces[:3] for suffix in (f" {half}", f" {short}", short)]
