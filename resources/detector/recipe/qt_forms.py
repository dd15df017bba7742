"""Draws random forms with Qt: python3 qt_forms.py FOLDER COUNT."""

import os
import random
import sys

import forms
import words
from PyQt5 import QtWidgets as Q
from PyQt5.QtCore import QPoint, QRect, Qt
from PyQt5.QtGui import QColor, QFont, QIcon, QPalette

ICONS = [str(path) for path in (words.DATA / "usr/share/icons/silk/16x16").glob("*.png")]
STYLES = ["Fusion", "Fusion", "Windows", "Windows", "Adwaita", "Adwaita-Dark", "cleanlooks", "plastique", "motif"]
GROUNDS = ["#f0f0f0", "#d4d0c8", "#ece9d8", "#dfe8f6", "#ffffff", "#353535"]
ROLES = {"editable": "dropdown", "spinner": "field", "switch": "checkbox"}


def icon():
    return QIcon(random.choice(ICONS))


def table(text):
    headers, *rows = [row.split("|") for row in text.split(";")]
    if random.random() < 0.4:
        view = Q.QTreeWidget(rootIsDecorated=False)
        view.setHeaderLabels(headers)
        view.addTopLevelItems([Q.QTreeWidgetItem(row) for row in rows])
        return view
    view = Q.QTableWidget(len(rows), len(headers), showGrid=random.random() < 0.8)
    view.setHorizontalHeaderLabels(headers)
    view.verticalHeader().setVisible(random.random() < 0.5)
    view.verticalHeader().setDefaultSectionSize(random.randint(18, 30))
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            view.setItem(y, x, Q.QTableWidgetItem(cell))
    return view


def tree(text):
    view = Q.QTreeWidget(headerHidden=True)
    parents, has_icons = [view], random.random() < 0.5
    for line in text.split("|"):
        del parents[random.randint(min(2, len(parents)) if random.random() < 0.6 else 1, len(parents)) :]
        parents.append(Q.QTreeWidgetItem(parents[-1], [line]))
        if has_icons:
            parents[-1].setIcon(0, icon())
    view.expandAll()
    return view


def build(kind, text):
    if kind in ("dropdown", "editable"):
        made = Q.QComboBox(editable=kind == "editable")
        made.addItem(text)
    elif kind == "list":
        made = Q.QListWidget()
        made.addItems(text.split("|"))
    elif kind == "spinner":
        made = random.choice([Q.QSpinBox, Q.QDoubleSpinBox, Q.QDateEdit])()
    elif kind == "field":
        made = Q.QLineEdit(text, clearButtonEnabled=random.random() < 0.1, placeholderText=random.choice(["", "", words.label()]))
        made.setAlignment(random.choice([Qt.AlignLeft] * 5 + [Qt.AlignRight]))
    elif kind == "button":
        made = Q.QPushButton(icon() if random.random() < 0.25 else QIcon(), text, default=random.random() < 0.2)
    elif kind == "icon":
        made = Q.QToolButton(icon=icon())
    elif kind == "link":
        made = Q.QLabel(f'<a href="#">{text}</a>')
    else:
        plain = {"label": Q.QLabel, "text-area": Q.QPlainTextEdit, "checkbox": Q.QCheckBox, "switch": Q.QCheckBox, "radio": Q.QRadioButton}
        made = {**plain, "table": table, "tree": tree}[kind](text)
    return made


def grid_of(widgets, parts):
    panel = Q.QWidget()
    grid = Q.QGridLayout(panel, spacing=random.randint(2, 10))
    for one in widgets:
        made = build(one.kind, one.text)
        made.setEnabled(one.enabled)
        if isinstance(made, (Q.QCheckBox, Q.QRadioButton)):
            made.setAutoExclusive(False)
            made.setChecked(one.checked)
        elif isinstance(made, Q.QAbstractScrollArea):
            made.setFixedHeight(random.randint(90, 190) if len(widgets) < 3 else random.randint(50, 80))
        elif one.width and one.kind not in ("label", "link", "button"):
            made.setFixedWidth(made.fontMetrics().averageCharWidth() * one.width + 28)
        if isinstance(made, Q.QAbstractItemView) and one.checked:
            made.setAlternatingRowColors(random.random() < 0.5)
            made.setCurrentIndex(made.model().index(1, 0))
        grid.addWidget(made, one.row, one.column, 1, one.span, Qt.AlignLeft if one.kind in ("button", "link") else Qt.Alignment())
        if one.kind != "label":
            parts.append((ROLES.get(one.kind, one.kind), made))
    return panel


def section(frame, titles, widgets, parts):
    if frame == "menubar":
        made = Q.QMenuBar()
        for title in titles:
            made.addMenu(title)
        parts.append((frame, made))
    elif frame == "toolbar":
        style = random.choice([Qt.ToolButtonIconOnly, Qt.ToolButtonTextBesideIcon, Qt.ToolButtonTextUnderIcon])
        made = Q.QToolBar(toolButtonStyle=style)
        for title in titles:
            parts.append(("icon" if style == Qt.ToolButtonIconOnly else "button", made.widgetForAction(made.addAction(icon(), title))))
    elif frame == "tabs":
        made, shown = Q.QTabWidget(), random.randrange(len(titles))
        for at, title in enumerate(titles):
            made.addTab(grid_of(widgets, parts) if at == shown else Q.QWidget(), title)
        made.setCurrentIndex(shown)
        parts.append((frame, made.tabBar()))
    elif frame == "group":
        made = Q.QGroupBox(titles[0])
        Q.QVBoxLayout(made).addWidget(grid_of(widgets, parts))
    else:
        made = grid_of(widgets, parts)
    return made


def pieces(role, made):
    """Each as (role, the widget that it lies in, its box there)."""
    if role == "menubar":
        return [("menu-item", made, made.actionGeometry(action)) for action in made.actions()]
    if role == "tabs":
        return [("tab", made, made.tabRect(at)) for at in range(made.count())]
    if role in ("checkbox", "radio"):
        option = Q.QStyleOptionButton()
        option.initFrom(made)
        mark = Q.QStyle.SE_RadioButtonIndicator if role == "radio" else Q.QStyle.SE_CheckBoxIndicator
        return [(role, made, made.style().subElementRect(mark, option, made))]
    found = [(role, made, made.rect())]
    if role == "table":
        header = made.header() if isinstance(made, Q.QTreeWidget) else made.horizontalHeader()
        for at in range(header.count()):
            found.append(("header", header, QRect(header.sectionViewportPosition(at), 0, header.sectionSize(at), header.height())))
    return found


def draw(path):
    style = random.choice(STYLES)
    app.setStyle(style)
    app.setPalette(app.style().standardPalette() if "Adwaita" in style or random.random() < 0.3 else QPalette(QColor(random.choice(GROUNDS))))
    font = QFont(random.choice(forms.FONTS))
    font.setPixelSize(random.choice([11, 11, 12, 12, 13, 14, 15, 17]))
    if random.random() < 0.15:
        font.setStyleStrategy(QFont.NoAntialias)
    app.setFont(font)
    window, parts = Q.QWidget(), []
    column = Q.QVBoxLayout(window)
    for frame, titles, widgets in forms.form():
        column.addWidget(section(frame, titles.split("|"), widgets, parts))
    window.resize(random.randint(450, 950), 100)
    window.show()
    app.setActiveWindow(window)
    random.choice(parts)[1].setFocus(Qt.TabFocusReason)
    app.processEvents()
    picture = window.grab()
    elements = []
    for role, made, box in (piece for part in parts for piece in pieces(*part)):
        box = (box & made.rect()).translated(made.mapTo(window, QPoint()))
        if made.isVisible() and not box.isEmpty():
            is_on = role in ("checkbox", "radio") and made.isChecked()
            elements.append((role, *(round(side * picture.devicePixelRatio()) for side in box.getRect()), is_on))
    picture.save(f"{path}.png", quality=80)
    forms.save_key(f"{path}.json", elements)
    window.close()


app = Q.QApplication([])
for number in range(int(sys.argv[2])):
    draw(f"{sys.argv[1]}/qt-{os.getpid()}-{number}")
