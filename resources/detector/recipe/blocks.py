"""The parts of a page. Each function draws from the top of a box, and gives the height that it used."""

from copy import copy
from random import choice, choices, randint, randrange, uniform

import grids
import widgets
import words
from canvas import inset, mix
from theme import BLACK, WHITE, chance


def input_at(canvas, theme, box, is_even):
    """One line of a form, after its label."""
    x, y, room, height = box
    role = choices(["field", "dropdown", "checkbox", "switch", "radios", "text"], [12, 5, 1, 0.6 if theme.radius else 0, 0.6, 1])[0]
    width = room if is_even and chance(0.85) else min(room, round(theme.em * choice([uniform(2.4, 7), uniform(5, 24)])))
    if role in ("checkbox", "switch"):
        widgets.toggle(canvas, theme, x, y + height // 2, role)
    elif role == "radios":
        for half in (0, 1):
            widgets.labelled_toggle(canvas, theme, (x + half * room // 2, y, room // 2 - 4, height), "radio")
    elif role == "text":
        canvas.text(box, words.value(), choice([theme.font, theme.bold]), theme.ink)
    else:
        width = max(width, 4 * theme.em) if role == "dropdown" else width
        widgets.field(canvas, theme, (x, y, width, height), role)
        left = x + width + theme.px(choice([0, 2, 4, 8]))
        rest = x + room - left
        follower = choice(["field", "text", "icon", "button", None, None, None]) if rest > 5 * theme.em else None
        if follower == "field":
            widgets.field(canvas, theme, (left, y, randint(3 * theme.em, rest), height))
        elif follower == "text":
            canvas.text((left + 4, y, rest - 4, height), words.name(), theme.font, theme.ink)
        elif follower:
            caption = "" if follower == "icon" else choice(words.COMMANDS)
            widgets.button(canvas, theme, left, y, min(rest, 6 * theme.em) if caption else None, height, caption)


def form(canvas, theme, box):
    x, y, width, height = box
    sides = ["inside"] * 4 + ["above"] if theme.family == "material" else ["above"] * 4 + ["left", "right", "inside"] if theme.is_web else ["left"] * 6 + ["right", "right", "above"]
    side, is_even = choice(sides), chance(0.85 if theme.is_web else 0.45)
    count = max(1, min(randint(1, 4), width // (theme.em * (13 if side in ("above", "inside") else 22))))
    between = theme.px(randint(6, 30))
    column = (width - between * (count - 1)) // count
    tall = max(theme.height, round(theme.em * 2.9)) if side == "inside" else theme.height
    above = round(theme.em * uniform(1.3, 1.8)) if side == "above" else 0
    has_hints = theme.is_web and chance(0.25)
    pitch = above + tall + theme.gap + has_hints * theme.em + (side == "inside") * theme.px(6)
    rows = min(randint(1, 9), height // pitch)
    label_width = min(column // 2, round(theme.em * uniform(6, 13))) if side in ("left", "right") else 0
    face, has_leaders, has_shaded_labels = theme.bold if chance(0.15) else theme.font, theme.family == "dense" and chance(0.3), chance(0.08)
    for at in range(count):
        row, left = 0, x + at * (column + between)
        while row < rows:
            top, label = y + row * pitch, words.label() + theme.colon + choice([""] * 8 + [" *"])
            place = (left + label_width, top + above, column - label_width, tall)
            span = min(rows - row, randint(2, 4)) if chance(0.08) else 1
            row += span
            if label_width and has_shaded_labels:
                widgets.outlined(canvas, (left, top, label_width - 1, tall), mix(theme.ground, theme.ink, 0.08), theme.rule if theme.em % 2 else theme.ground)
            elif label_width and has_leaders:
                canvas.fill((left, top + tall - 1, label_width, 1), mix(theme.ground, WHITE if theme.em % 2 else theme.ink, 0.5 if theme.em % 2 else 0.12))
            if side != "inside":
                canvas.text((left + 2, top, (label_width or column) - theme.px(7), above or tall), label, face, theme.label_ink, int(side == "right"))
            if span > 1:
                widgets.text_area(canvas, theme, (*place[:3], tall + (span - 1) * pitch))
            elif side == "inside":
                widgets.field(canvas, theme, place, choice(["field", "field", "dropdown"]), label)
            else:
                input_at(canvas, theme, place, is_even)
            if has_hints and span == 1 and chance(0.5):
                canvas.text((place[0], place[1] + tall + 2, place[2], theme.em), words.phrase(2, 5), theme.small, choice([theme.faint, (200, 40, 40)]))
    return rows * pitch


def toggles(canvas, theme, box):
    x, y, width, height = box
    pitch = max(theme.mark + 2, round(theme.em * uniform(1.3, 2.4)))
    rows, count = min(randint(1, 5), height // pitch), max(1, min(randint(1, 5), width // (10 * theme.em)))
    column = min(width // count, theme.em * randint(10, 22))
    for at in range(count):
        role = choice(["checkbox", "checkbox", "radio", "radio"] + ["switch"] * (theme.radius > 0 and pitch > 1.5 * theme.mark))
        for row in range(rows):
            widgets.labelled_toggle(canvas, theme, (x + at * column, y + row * pitch, column - 6, pitch), role)
    return rows * pitch


def buttons(canvas, theme, box):
    x, y, width, height = box
    if height < theme.height + theme.px(2):
        return 0
    if width < 26 * theme.em and chance(0.3):
        widgets.button(canvas, theme, x, y, width)
        return theme.height + theme.px(2)
    left, gap, even = x + choice([0, randint(0, max(0, width - 14 * theme.em))]), theme.px(choice([0, 2, 6, 6, 8, 12])), choice([None, None, theme.em * randint(6, 11)])
    for _ in range(randint(1, 6)):
        if left > x and left + 11 * theme.em > x + width:
            break
        if chance(0.07):
            left += widgets.link(canvas, theme, (left + 6, y, 10 * theme.em, theme.height)) + 12
        else:
            left += widgets.button(canvas, theme, left, y, even, is_flat=theme.has_capitals and chance(0.3)) + gap
    return theme.height + theme.px(2)


def toolbar(canvas, theme, box):
    x, y, width, _ = box
    height, is_flat, worded = max(theme.height, theme.icon + theme.px(8)), chance(0.75), choice([0, 0, 0.3, 1])
    canvas.fill((x, y, width, height + 4), mix(theme.ground, WHITE, 0.4 * theme.has_gradients), 0, mix(theme.ground, theme.ink, choice([0, 0.05])))
    canvas.fill((x, y + height + 3, width, chance(0.7)), theme.rule)
    left, end = x + 4, x + width * uniform(0.4, 1) - 10 * theme.em
    while left < end:
        if chance(0.15):
            canvas.fill((left + 3, y + 4, 1, height - 4), theme.border)
            left += 8
        elif chance(0.08):
            size = theme.em * randint(5, 10)
            widgets.field(canvas, theme, (left, y + 2 + (height - theme.height) // 2, size, theme.height), choice(["field", "dropdown"]))
            left += size + 4
        else:
            left += widgets.button(canvas, theme, left, y + 2, None, height, None if chance(worded) else "", is_flat) + 2
    return height + 4


def menu_bar(canvas, theme, box):
    x, y, width, _ = box
    height, padding = round(theme.em * uniform(1.6, 2.1)), theme.px(randint(5, 9))
    canvas.fill((x, y, width, height), choice([theme.ground, theme.paper]))
    for title in words.menu_titles():
        item = (x, y, round(theme.font.getlength(title)) + 2 * padding, height)
        if x + item[2] > box[0] + width:
            break
        canvas.text(item, title, theme.font, theme.ink, 0.5)
        canvas.note("menu-item", item)
        x += item[2]
    return height


def title_bar(canvas, theme, box):
    x, y, width, _ = box
    height = round(theme.em * (uniform(2.6, 4) if theme.is_web else uniform(1.6, 2.6)))
    fill = choice([theme.accent, mix(theme.accent, BLACK, 0.5), theme.paper, theme.ground, mix(theme.ground, theme.accent, 0.3)])
    canvas.fill((x, y, width, height), fill, 0, mix(fill, WHITE, 0.3) if theme.has_gradients else None)
    canvas.text((x + theme.em, y, width - 8 * theme.em, height), words.phrase(1, 4), choice([theme.font, theme.bold]), theme.on(fill), choice([0, 0, 0.5]))
    side = theme.px(10)
    for at, shape in enumerate([widgets.CROSS, [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)], [(0, 0.5), (1, 0.5)]][: choice([1, 3])]):
        pitch = theme.px(18 if theme.is_bevelled else 24 + theme.em)
        place = (x + width - (at + 1) * pitch - 2, y + (height - theme.px(16)) // 2, pitch - 2, theme.px(16))
        has_frame = theme.is_bevelled or theme.has_gradients
        if has_frame:
            widgets.raised(canvas, theme, place)
        canvas.stroke(inset(place, (place[2] - side) // 2, (place[3] - side) // 2), shape, theme.on(theme.face if has_frame else fill), 1.4 * theme.scale)
        canvas.note("icon", place)
    return height


def prose(canvas, theme, box):
    x, y, width, height = box
    if chance(0.5):
        tall = round(theme.title.size * 1.6)
        if tall > height:
            return 0
        fill = mix(theme.ground, choice([theme.accent, theme.ink]), choice([0.08, 0.2, 0.9])) if chance(0.35) else None
        if fill:
            canvas.fill((x, y, width, tall), fill, theme.radius)
        elif chance(0.5):
            canvas.fill((x, y + tall - 1, width, 1), choice([theme.border, theme.accent]))
        canvas.text((x + 6 * bool(fill), y, width - 6, tall), words.label(), choice([theme.title, theme.bold]), theme.on(fill) if fill else choice([theme.ink, theme.accent]))
        if chance(0.15):
            widgets.arrow(canvas, theme, (x + width - tall, y, tall, tall), choice(["up", "down", "right"]))
        return tall
    pitch = round(theme.em * 1.4)
    count = min(randint(1, 4), height // pitch)
    for line in range(count):
        written = canvas.text((x, y + line * pitch, width, pitch), words.phrase(3, 12) + ".", theme.font, theme.ink)
        if width - written[2] > 10 * theme.em and chance(0.2):
            widgets.link(canvas, theme, (x + written[2] + 4, y + line * pitch, 10 * theme.em, pitch))
    return count * pitch


def gauge(canvas, theme, box):
    """A slider, a progress bar or a chart. None is a field."""
    x, y, width, height = box
    width, tall, share = min(width, theme.em * randint(8, 30)), min(height, theme.height), uniform(0.1, 0.95)
    kind = choice(["slider", "progress", "chart"])
    if kind == "slider":
        canvas.fill((x, y + tall // 2 - 2, width, theme.px(4)), theme.border, theme.radius)
        widgets.outlined(canvas, (round(x + share * (width - tall)), y + tall // 2 - theme.mark // 2, theme.mark, theme.mark + 2), choice([theme.face, theme.accent]), theme.border, choice([2, tall]))
    elif kind == "progress":
        widgets.outlined(canvas, (x, y, width, min(tall, theme.em)), theme.rule, theme.border, theme.radius)
        canvas.fill((x + 1, y + 1, share * width, min(tall, theme.em) - 2), choice([theme.accent, (6, 176, 37)]), theme.radius)
    else:
        tall, bar = min(height, theme.em * randint(4, 10)), theme.px(randint(10, 40))
        for left in range(x, x + width - bar, bar + 6):
            size = round(tall * uniform(0.1, 1))
            canvas.fill((left, y + tall - size, bar, size), mix(theme.accent, theme.ground, uniform(0, 0.6)))
    return tall


def collection(canvas, theme, box):
    x, y, width, height = box
    height = min(height, theme.row * randint(3, 14) + 8)
    if height < 3 * theme.row:
        return 0
    role = choice(["table"] * 6 + ["text-area", "list"] if width > 24 * theme.em else ["list", "list", "tree", "tree", "table", "text-area"])
    if role == "table":
        grids.table(canvas, theme, (x, y, width, height))
    elif role == "text-area":
        widgets.text_area(canvas, theme, (x, y, width, height))
    else:
        grids.entries(canvas, theme, (x, y, min(width, 30 * theme.em), height), role)
    return height


def tab_strip(canvas, theme, box):
    x, y, width, _ = box
    height, padding = min(theme.height + 2, round(theme.em * 2.8)), theme.px(randint(10, 20) if theme.is_web else randint(5, 12))
    count, gap, has_icons = randint(2, 7), choice([0, 0, 2]), chance(0.12)
    selected, has_boxes = randrange(min(count, 3)), not theme.is_web or chance(0.4)
    canvas.fill((x, y + height - 1, width, theme.tabs != "pill"), WHITE if theme.is_bevelled else theme.border)
    for at in range(count):
        title, is_on = words.phrase().upper() if theme.has_capitals else words.phrase(), at == selected
        tab = (x, y, round(theme.bold.getlength(title)) + 2 * padding + has_icons * theme.icon, height)
        if x + tab[2] > box[0] + width:
            break
        fill, drop = (theme.ground if theme.em % 2 else theme.paper) if is_on else theme.face, 0 if is_on else 2
        if theme.tabs == "underlined":
            fill = theme.ground
            canvas.fill((x, y + height - theme.px(2), tab[2], theme.px(2) * is_on), theme.accent)
        elif theme.tabs == "pill":
            fill = theme.selection if is_on else theme.ground
            canvas.fill(tab, fill, theme.button_radius)
        elif theme.tabs == "slanted":
            outline = [(0, 1), (min(0.3, height / 2 / tab[2]), 0), (1, 0), (1, 1)]
            canvas.stroke(tab, outline, fill := theme.selection if is_on else fill)
            canvas.stroke(tab, outline, theme.border, 1.5)
        elif theme.is_bevelled:
            widgets.bevel(canvas, theme, (x, y + drop, tab[2], height - drop), fill := theme.ground, True)
            canvas.fill((x + 1, y + height - 2, tab[2] - 2, 2), fill)
            canvas.fill((x, y + height - 1, tab[2], not is_on), WHITE)
        elif is_on or has_boxes:
            widgets.outlined(canvas, (x, y + drop, tab[2] + 1, height - drop), fill, theme.border, min(theme.radius, 3))
            canvas.fill((x + 1, y + height - 2, tab[2] - 1, 2 * is_on), fill)
        if has_icons:
            widgets.icon(canvas, theme, (x + padding - 3, y, theme.icon, height))
        ink = theme.accent if theme.is_web and theme.tabs != "pill" and is_on == bool(theme.em % 3) else theme.on(fill)
        canvas.text((x + has_icons * theme.icon, y, tab[2] - has_icons * theme.icon, height), title, theme.bold if is_on and theme.row % 2 else theme.font, ink, 0.5)
        canvas.note("tab", tab)
        x += tab[2] + gap
    return height


def panel(canvas, theme, box, depth):
    """A group, a card or a page of tabs, around other blocks."""
    x, y, width, height = box
    has_tabs, margin = chance(0.45), theme.px(randint(6, 14))
    head = tab_strip(canvas, theme, box) if has_tabs else theme.em // 2
    is_card = theme.is_web and not has_tabs
    top = y + head + margin + (0 if has_tabs else theme.em // 2)
    used = stack(canvas, theme, (x + margin, top, width - 2 * margin, min(y + height - top - margin, theme.height * randint(3, 14))), depth + 1)
    outline = (x, y + head, width, top + used + margin - y - head)
    if has_tabs and theme.tabs in ("folder", "slanted"):
        for side in [(x, outline[1], 1, outline[3]), (x + width - 1, outline[1], 1, outline[3]), (x, outline[1] + outline[3] - 1, width, 1)]:
            canvas.fill(side, theme.border)
    elif not has_tabs:
        if theme.is_bevelled:
            canvas.edges((x + 1, outline[1] + 1, width, outline[3]), WHITE)
        canvas.edges(outline, choice([theme.border, theme.rule]))
        if not is_card:
            title = words.label()
            strip = (x + margin, y - 1, min(width - margin, round(theme.font.getlength(title)) + 6), theme.em + 3)
            canvas.fill(strip, theme.ground)
            canvas.text(strip, title, theme.font, choice([theme.ink, theme.ink, theme.accent]), 0.5)
    return head + outline[3]


def card(canvas, theme, box, depth):
    """A panel of another colour, which lies in the page and is no dialog."""
    x, y, width, height = box
    if chance(0.2):
        narrow = min(width, theme.em * randint(22, 40))
        x, width = x + (width - narrow) // 2, narrow
    whole = (x, y, width, min(height, theme.height * randint(4, 14)))
    inner = copy(theme)
    inner.ground = theme.paper if theme.paper != theme.ground else mix(theme.ground, choice([theme.ink, theme.accent]), 0.05)
    if theme.is_web and chance(0.5):
        canvas.shadow(whole, theme.px(randint(1, 5)), uniform(0.08, 0.3))
    widgets.outlined(canvas, whole, inner.ground, choice([theme.border, theme.rule, inner.ground]), theme.radius)
    head = tab_strip(canvas, inner, inset(whole, 1)) if chance(0.25) else prose(canvas, inner, inset(whole, 1)) if chance(0.4) else 0
    stack(canvas, inner, inset((x, y + head, width, whole[3] - head), theme.px(randint(6, 20))), depth + 1)
    return whole[3]


def keypad(canvas, theme, box):
    x, y, width, height = box
    across, down, gap = round(theme.em * uniform(2.5, 6)), round(theme.em * uniform(2, 4)), theme.px(randint(0, 6))
    rows, columns = min(randint(1, 4), height // (down + gap)), min(randint(3, 7), width // (across + gap))
    for at in range(rows * columns):
        caption = choice([choice("0123456789+-=×/.%"), words.phrase(1, 1)[:3]])
        widgets.button(canvas, theme, x + at % columns * (across + gap), y + at // columns * (down + gap), across, down, caption)
    return rows * (down + gap)


def stack(canvas, theme, box, depth=0):
    """Fills a box with random blocks."""
    x, y, width, height = box
    top, misses = y, 0
    while misses < 3 and y + height - top > theme.height:
        rest = (x, top, width, y + height - top)
        has_room = depth < 2 and rest[3] > 5 * theme.height
        if has_room and width > 44 * theme.em and chance(0.2):
            split, tall = round(width * uniform(0.3, 0.65)), min(rest[3], theme.height * randint(5, 14))
            halves = [(x, top, split - theme.em, tall), (x + split, top, width - split, tall)]
            used = max(stack(canvas, theme, half, depth + 1) for half in halves)
        elif has_room and width > 16 * theme.em and chance(0.35):
            used = choice([panel, card] if theme.is_web else [panel, panel, panel, card])(canvas, theme, rest, depth)
        else:
            used = choices([form, toggles, buttons, collection, prose, gauge, toolbar, keypad], [9, 3, 4, 4, 3, 0.6, 0.5, 0.25])[0](canvas, theme, rest)
        misses += used == 0
        top += used and used + theme.gap + theme.px(4)
    return min(top - y, height)
