"""Tables, lists and trees."""

from random import choice, choices, randint, randrange, uniform

import widgets
import words
from canvas import inset, mix
from theme import chance


def frame(canvas, theme, box, may_be_bare=True):
    """Gives the room inside the frame and its scroll bars."""
    if theme.is_bevelled:
        widgets.bevel(canvas, theme, box, theme.paper, False)
    elif may_be_bare and chance(0.5 if theme.is_web else 0.12):
        canvas.fill(box, theme.paper)
    else:
        widgets.outlined(canvas, box, theme.paper, theme.border, min(theme.radius, 4) * theme.is_web, theme.line)
    x, y, width, height = inset(box, 2 if theme.is_bevelled else theme.line)
    bar = theme.px(16)
    if chance(0.1 if theme.is_web else 0.45):
        width -= bar
        widgets.scrollbar(canvas, theme, (x + width, y, bar, height))
    if not theme.is_web and height > 7 * bar and chance(0.25):
        height -= bar
        widgets.scrollbar(canvas, theme, (x, y + height, width, bar))
    return x, y, width, height


def columns_in(theme, x, width):
    """Each as (left, width, what it holds)."""
    columns, end = [], x + width - (0 if chance(0.7) else round(width * uniform(0, 0.3)))
    if chance(0.2):
        columns.append((x, theme.mark + 2 * theme.padding + 4, choice(["checkbox", "checkbox", "icon", "radio"])))
        x += columns[0][1]
    while x < end:
        size = round(theme.em * uniform(4, 16))
        size = end - x if end - x - size < 3 * theme.em else size
        controls = ["link", "link", "checkbox", "button", "field", "dropdown", "icon", "badge"]
        columns.append((x, size, choice(controls) if chance(0.2) else choice(words.VALUES)))
        x += size
    return columns


def cell(canvas, theme, box, content, ink):
    x, y, width, height = box
    inner = inset(box, theme.padding, 0)
    if content in ("checkbox", "radio"):
        widgets.toggle(canvas, theme, x + (width - theme.mark) // 2, y + height // 2, content)
    elif content == "icon":
        widgets.icon(canvas, theme, box)
    elif content == "link":
        widgets.link(canvas, theme, inner, choice([words.code, words.caption])())
    elif content == "badge":
        badge(canvas, theme, inner)
    elif content == "button" and height > 1.6 * theme.em:
        widgets.button(canvas, theme, x + 3, y + 2, min(width - 6, 5 * theme.em), min(height - 4, theme.height), choice(words.COMMANDS))
    elif content in ("field", "dropdown") and height > 1.8 * theme.em:
        widgets.field(canvas, theme, inset(box, 4, max(3, (height - theme.height) // 2)), content)
    elif callable(content) and chance(0.92):
        canvas.text(inner, content(), theme.font, ink, int(content in (words.amount, words.count)))


def badge(canvas, theme, box):
    text = words.phrase(1, 1)
    tall = round(theme.em * 1.3)
    pill = (box[0], box[1] + (box[3] - tall) // 2, min(box[2], round(theme.small.getlength(text)) + theme.em), tall)
    fill = mix(theme.paper, choice([(30, 160, 70), (230, 160, 0), (210, 50, 50)]), choice([0.2, 1]))
    canvas.fill(pill, fill, choice([3, tall]))
    canvas.text(pill, text, theme.small, theme.on(fill), 0.5)


def headers(canvas, theme, columns, y, height):
    fill = choice([theme.face, theme.face, theme.paper, mix(theme.paper, theme.ink, 0.06), mix(theme.paper, theme.accent, choice([0.2, 1]))])
    is_raised, is_divided = chance(0.8) and (theme.is_bevelled or theme.has_gradients), chance(0.3 if theme.is_web else 0.9)
    face, align, sorted_by = theme.bold if chance(0.8 if theme.is_web else 0.25) else theme.font, choice([0, 0, 0.5]), randrange(2 * len(columns))
    all_have_arrows = chance(0.08)
    for at, (x, width, content) in enumerate(columns):
        box = (x, y, width, height)
        if is_raised:
            widgets.raised(canvas, theme, box, radius=0)
        else:
            canvas.fill(box, fill)
            canvas.fill((x, y + height - 1, width, 1), theme.border)
            canvas.fill((x + width - 1, y, is_divided, height), theme.rule if fill == theme.paper else theme.border)
        if width > 3 * theme.em:
            canvas.text(inset(box, theme.padding + 1, 0), words.phrase(), face, theme.on(theme.face if is_raised else fill), align)
            if at == sorted_by or all_have_arrows:
                widgets.arrow(canvas, theme, (x + width - theme.em - 3, y, theme.em, height), "down" if all_have_arrows else choice(["up", "down"]))
            canvas.note("header", box)


def table(canvas, theme, box):
    x, y, width, height = frame(canvas, theme, box)
    gutter = theme.px(randint(14, 34)) if not theme.is_web and chance(0.3) else 0
    columns = columns_in(theme, x + gutter, width - gutter)
    top = y + theme.row + theme.px(randint(0, 6))
    headers(canvas, theme, columns, y, top - y)
    room = (y + height - top) // theme.row
    count = room if theme.is_web or chance(0.6) else randint(0, max(0, room))
    has_across, has_down, has_stripes = chance(0.75), chance(0.25 if theme.is_web else 0.7), chance(0.3)
    selected, filled, is_numbered = randrange(2 * count + 1), count if theme.is_web or chance(0.75) else randint(0, max(0, count)), chance(0.5)
    for row in range(count):
        line = (x, top + row * theme.row, columns[-1][0] + columns[-1][1] - x, theme.row)
        fill = theme.selection if row == selected else mix(theme.paper, theme.ink, 0.05 * (has_stripes and row % 2))
        canvas.fill(line, fill)
        canvas.fill((x, line[1] + theme.row - 1, line[2], has_across), theme.rule)
        if gutter:
            widgets.raised(canvas, theme, (x, line[1], gutter, theme.row), radius=0)
            canvas.text((x, line[1], gutter, theme.row), str(row + 1) * is_numbered, theme.font, theme.ink, 0.5)
        for left, size, content in columns:
            canvas.fill((left + size - 1, line[1], has_down, theme.row), theme.rule)
            if row < filled:
                cell(canvas, theme, (left, line[1], size, theme.row), content, theme.on(fill))
    canvas.note("table", box)


def entries(canvas, theme, box, role):
    """A list or a tree."""
    x, y, width, height = frame(canvas, theme, box, role == "tree" or theme.is_web)
    room = height // theme.row
    count = room if theme.is_web or chance(0.5) else randint(min(2, room), room)
    selected, depth, indent = randrange(count + 2), 0, theme.px(randint(14, 20))
    has_icons, has_ticks, has_rules, has_squares = chance(0.5), chance(0.12), role == "list" and theme.is_web and chance(0.5), not theme.is_web and chance(0.6)
    make = choices([words.label, words.name, words.code], [3, 3, 1])[0]
    for row in range(count):
        top, left = y + row * theme.row, x + theme.padding + depth * indent
        fill = theme.selection if row == selected else theme.paper
        canvas.fill((x, top, width, theme.row), fill)
        canvas.fill((x, top + theme.row - 1, width, has_rules), theme.rule)
        if role == "tree":
            is_open = depth < 3 and chance(0.8 if row == 0 else 0.35)
            handle = (left, top + (theme.row - theme.px(9)) // 2, theme.px(9), theme.px(9))
            if has_squares:
                canvas.dotted((left + handle[2] // 2, top, 1, theme.row), theme.faint)
            if has_squares and (is_open or chance(0.4)):
                widgets.outlined(canvas, handle, theme.paper, theme.faint)
                canvas.fill(inset(handle, 2, handle[2] // 2), theme.ink)
                canvas.fill(inset(handle, handle[2] // 2, handle[2] if is_open else 2), theme.ink)
            elif not has_squares and (is_open or chance(0.4)):
                widgets.arrow(canvas, theme, handle, "down" if is_open else "right")
            left, depth = left + indent, depth + 1 if is_open else randint(0, depth) if chance(0.3) else depth
        if has_ticks and left + 2 * theme.mark < x + width:
            left += widgets.toggle(canvas, theme, left, top + theme.row // 2, "checkbox") + 4
        if has_icons and left + 2 * theme.icon < x + width:
            widgets.icon(canvas, theme, (left, top, theme.icon, theme.row))
            left += theme.icon + 4
        canvas.text((left, top, x + width - left, theme.row), make(), theme.font, theme.on(fill))
    canvas.note(role, box)
