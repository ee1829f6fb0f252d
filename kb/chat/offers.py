"""Which fixes are offered, and in what order."""

from kb.records import Answer, Fix, Result


def offers(answer: Answer) -> list[tuple[Result, Fix]]:
    """The usable fixes, in the order to try them. There are none for an unknown failure."""
    if answer.verdict == "unknown":
        return []
    found: dict[str, tuple[Result, Fix]] = {}
    for result in answer.results:
        for fix in result.incident.usable_fixes:
            found.setdefault(fix.id, (result, fix))
    return list(found.values())
