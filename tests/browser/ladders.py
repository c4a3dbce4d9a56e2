"""What the tests of a ladder's pages share."""

STILL = {"reduced_motion": "reduce"}


def start(room, names=(), results=(), fill="numbers", height=12, **setup):
    if names:
        room.command("add_players", names=names)
    room.command("set_ladder", results=results, fill=fill, height=height, **setup)
    room.command("start_ladder", round=1)


def rows(page):
    return page.locator(".ladder-list li")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)
