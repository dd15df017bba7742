"""Whole made-up windows, some with a dialog, a menu or a message over them. `python pages.py FOLDER COUNT` saves some to look at."""

import sys
from copy import copy
from random import choice, randint, randrange, uniform

import blocks
import grids
import widgets
import words
from canvas import Canvas, inset, mix
from PIL import Image, ImageDraw
from theme import BLACK, WHITE, Theme, chance, hue

MESSAGE_COLOURS = [(40, 160, 80), (210, 50, 50), (235, 165, 20), (40, 120, 210)]


def floating(canvas, theme, box, fill, has_scrim=False):
    canvas.cover(box)
    has_shadow = chance(0.85 if theme.is_web else 0.5) and not theme.is_bevelled
    if has_shadow:
        canvas.shadow(box, theme.px(randint(2, 10)), uniform(0.15, 0.5))
    if theme.is_bevelled:
        widgets.bevel(canvas, theme, box, fill, True)
    elif (has_shadow or has_scrim) and chance(0.5):
        canvas.fill(box, fill, theme.radius)
    else:
        widgets.outlined(canvas, box, fill, choice([theme.border, theme.border, theme.accent]), theme.radius, theme.line)


def dialog(canvas, theme):
    across, down = canvas.image.size
    width, height = min(across - 60, theme.em * randint(20, 48)), min(down - 60, round(theme.height * uniform(5, 15)))
    box = ((across - width) // 2, (down - height) // 2, width, height) if chance(0.5) else (randint(10, across - width - 10), randint(10, down - height - 10), width, height)
    has_scrim = chance(0.85 if theme.is_web else 0.15)
    if has_scrim:
        veil = Image.new("RGB", canvas.image.size, choice([BLACK] * 5 + [WHITE, (90, 100, 120)]))
        # A browser's own bars stay bright.
        bars = canvas.image.crop((0, 0, across, min(box[1], randint(30, 90)) * chance(0.2)))
        canvas.image = Image.blend(canvas.image, veil, uniform(0.15, 0.65))
        canvas.image.paste(bars)
    if has_scrim and theme.is_web:
        theme.ground = mix(theme.ground, WHITE, 0.08) if theme.is_dark else WHITE
    floating(canvas, theme, box, theme.ground, has_scrim)
    x, y, width, height = inset(box, 2)
    margin = theme.px(randint(14, 24) if theme.is_web else randint(6, 14))
    if theme.is_web and chance(0.75):
        head = 2 * theme.title.size + margin // 2
        canvas.text((x + margin, y + margin // 2, width - 4 * margin, 2 * theme.title.size), words.label(), theme.title, theme.ink)
        canvas.fill((x, y + head, width, chance(0.4)), theme.rule)
        if chance(0.6):
            cross = (x + width - margin - theme.em, y + head // 2 - theme.em // 3, theme.em * 3 // 4, theme.em * 3 // 4)
            canvas.stroke(cross, widgets.CROSS, theme.faint, 1.5 * theme.scale)
            canvas.note("icon", inset(cross, -4))
    else:
        head = blocks.title_bar(canvas, theme, (x, y, width, height))
    foot = theme.height + theme.px(2) + margin
    body = (x + margin, y + head + margin // 2, width - 2 * margin, height - head - foot - margin)
    choice([blocks.stack, blocks.stack, blocks.form, blocks.prose])(canvas, theme, body)
    size = theme.em * randint(5, 7)
    for at in range(randint(1, 3)):
        left = x + width - margin - size - at * (size + theme.px(8))
        widgets.button(canvas, theme, left, y + height - foot, size, caption=choice(words.COMMANDS), is_flat=theme.has_capitals)
    canvas.note("dialog", box)


def menu(canvas, theme):
    """A menu, or the list that a dropdown or a field opens."""
    across, down = canvas.image.size
    openers = [one for one in canvas.elements if one["role"] in ("dropdown", "field", "menu-item") and one["box"][1] < down * 0.7 and not one.get("covered")]
    opener = choice(openers) if openers and chance(0.75) else None
    x, y, width, height = opener["box"] if opener else (randint(0, across * 2 // 3), randint(0, down // 2), 0, 0)
    is_list = opener is not None and opener["role"] != "menu-item"
    width = max(width, 6 * theme.em) if is_list else theme.em * randint(9, 20)
    count, pitch, margin = randint(2, 10), theme.row + (0 if is_list else theme.px(3)), theme.px(randint(1, 6))
    box = (x, y + height + theme.is_web * randint(0, 4), width, count * pitch + 2 * margin)
    fill = theme.paper if is_list or theme.is_web else choice([theme.paper, theme.ground])
    floating(canvas, theme, box, fill)
    gutter, selected = theme.padding + 2 if is_list or chance(0.3) else 2 * theme.em + 4, randrange(count + 2)
    for at in range(count):
        item = (x + 2, box[1] + margin + at * pitch, width - 4, pitch)
        ink = theme.on(theme.selection) if at == selected else theme.ink if is_list or chance(0.85) else theme.faint
        if at == selected:
            canvas.fill(item, theme.selection)
        written = canvas.text((x + gutter, item[1], width - gutter - 4, pitch), words.label(), theme.font, ink)
        if not is_list:
            canvas.fill((item[0], item[1], item[2], at > 0 and chance(0.2)), theme.rule)
            if gutter > 2 * theme.em and chance(0.4):
                widgets.icon(canvas, theme, (x + 2, item[1], gutter - 2, pitch))
            if width - gutter - written[2] > 5 * theme.em and chance(0.4):
                canvas.text(inset(item, theme.em, 0), "Ctrl+" + choice("ACNOPSVXZ"), theme.font, ink, 1)
            elif chance(0.15):
                widgets.arrow(canvas, theme, (x + width - pitch, item[1], pitch, pitch), "right", ink)
        canvas.note("menu-item", item)
    canvas.note("menu", box)


def calendar(canvas, theme):
    across, down = canvas.image.size
    side = round(theme.em * uniform(1.7, 2.5))
    box = (randint(0, max(0, across - 8 * side)), randint(0, max(0, down - 9 * side)), 7 * side + 8, 8 * side + 8)
    floating(canvas, theme, box, theme.paper)
    x, y, width, _ = inset(box, 4)
    canvas.text((x, y, width, side), f"{words.phrase(1, 1)} {randint(1990, 2030)}", theme.bold, theme.ink, 0.5)
    widgets.arrow(canvas, theme, (x, y, side, side), "left")
    widgets.arrow(canvas, theme, (x + width - side, y, side, side), "right")
    first, today = randint(7, 13), randint(14, 40)
    for at in range(49):
        day = (x + at % 7 * side, y + (1 + at // 7) * side, side, side)
        if at == today:
            canvas.fill(day, theme.selection, choice([0, side]))
        ink = theme.on(theme.selection) if at == today else theme.ink if 0 <= at - first < 30 else theme.faint
        canvas.text(day, "SMTWTFS"[at] if at < 7 else str((at - first) % 30 + 1), theme.font, ink, 0.5)
    canvas.note("menu", box)


def message(canvas, theme):
    across, down = canvas.image.size
    text, colour = words.phrase(3, 7) + choice([".", "", f" {words.count()}"]), choice(MESSAGE_COLOURS)
    has_title, has_icon = chance(0.3), chance(0.6)
    width = min(across - 40, round(theme.font.getlength(text)) + theme.em * randint(6, 14))
    height = round(theme.em * (uniform(2.6, 4) + 1.5 * has_title))
    box = (choice([20, (across - width) // 2, across - width - 20]), choice([randint(8, 80), down - height - randint(8, 60)]), width, height)
    fill = choice([colour, mix(theme.paper, colour, 0.15), mix(theme.paper, colour, 0.15), (50, 50, 50), theme.paper])
    floating(canvas, theme, box, fill, fill != theme.paper)
    x, y = box[:2]
    canvas.fill((x, y, theme.px(4) * chance(0.25), height), colour)
    if has_icon:
        canvas.icon((x + theme.em // 2, y, 2 * theme.em, height), theme.icon, theme.on(fill) if fill == colour else colour)
    left = x + theme.em * (3 if has_icon else 1)
    if has_title:
        canvas.text((left, y + 4, width // 2, height // 2), words.phrase(), theme.bold, theme.on(fill))
    canvas.text((left, y + has_title * height // 3, width - 5 * theme.em, height - has_title * height // 3), text, theme.font, theme.on(fill))
    if chance(0.5):
        canvas.stroke((x + width - 1.7 * theme.em, y + height / 2 - theme.em / 3, theme.em * 0.7, theme.em * 0.7), widgets.CROSS, theme.on(fill), 1.4)
    canvas.note("message", box)


def window(canvas, theme, box):
    x, y, width, height = box
    bars = [(blocks.title_bar, 0.5), (blocks.menu_bar, 0.05 if theme.is_web else 0.5), (blocks.toolbar, 0.1 if theme.is_web else 0.45)]
    for bar, odds in bars:
        if chance(odds):
            used = bar(canvas, theme, (x, y, width, height))
            y, height = y + used, height - used
    if not theme.is_web and chance(0.35):
        height -= 2 * theme.em
        cuts = sorted({0, width, *(randint(width // 3, width) for _ in range(3))})
        for start, end in zip(cuts, cuts[1:]):
            pane = (x + start + 1, y + height + 2, end - start - 2, 2 * theme.em - 4)
            if theme.is_bevelled:
                widgets.bevel(canvas, theme, pane, theme.ground, False, True)
            else:
                canvas.edges((pane[0] - 1, pane[1], pane[2] + 3, 3 * theme.em), theme.rule)
            canvas.text(inset(pane, 4, 0), choice([words.value(), ""]), theme.font, theme.ink)
    if width > 45 * theme.em and chance(0.3):
        side = theme.em * randint(10, 18)
        sidebar = copy(theme)
        if theme.is_web and chance(0.5):
            sidebar.paper = mix(theme.accent, BLACK, uniform(0.4, 0.9))
        grids.entries(canvas, sidebar, (x + 2, y + 4, side, height - 8), choice(["list", "tree"]))
        x, width = x + side + 2, width - side - 2
    blocks.stack(canvas, theme, inset((x, y, width, height), theme.px(randint(3, 24))))


def page():
    """Gives a picture and its elements."""
    theme = Theme()
    width, height = (round(side * theme.scale**0.7) for side in (choice([randint(420, 1000), randint(700, 1300)]), randint(460, 720)))
    canvas = Canvas(width, height, theme.ground, theme.smoothing)
    box = (0, 0, width, height)
    if chance(0.08):
        canvas.fill(box, hue(uniform(0, 0.8), uniform(0.1, 0.9)))
        canvas.fill(box := inset(box, randint(4, 40)), theme.ground)
    window(canvas, theme, box)
    for layer, odds in [(dialog, 0.22), (menu, 0.2), (calendar, 0.02), (message, 0.25 if theme.is_web else 0.06)]:
        if chance(odds):
            layer(canvas, theme)
    return canvas.image, canvas.elements


if __name__ == "__main__":
    for number in range(int(sys.argv[2])):
        picture, elements = page()
        picture.save(f"{sys.argv[1]}/{number}.png")
        for left, top, across, down in (element["box"] for element in elements if min(element["box"][2:]) > 0):
            ImageDraw.Draw(picture).rectangle((left, top, left + across - 1, top + down - 1), outline="red")
        picture.save(f"{sys.argv[1]}/{number}-key.png")
