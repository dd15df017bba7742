"""The recogniser's classes. Class 0 is CTC's blank."""

# Marks that are not text. app/sight/text/recognition/alphabet.ts gives them the same meanings.
ICON = "\ue000"  # an icon, arrow, checkbox or scrap of a border
BAR = "\ue001"  # a caret or an upright border
GAP = "\ue002"  # wider than a space: two texts
FOREIGN = "\ue003"  # a letter of a script that the alphabet lacks
BARE_I = "\ue004"  # I and l in a font that draws both as a plain stem
BARE_L = "\ue005"

ASCII = "".join(map(chr, range(32, 127)))
LOWER_ACCENTED = "àáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿßāăąćčďđēėęěğģīįıķĺļľłńņňőœŕřśşšșťțūůűųźżž"
UPPER_ACCENTED = "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝÞĀĂĄĆČĎĐĒĖĘĚĞĢĪİĶĻĽŁŃŅŇŐŒŘŚŞŠȘŤȚŪŮŰŹŻŽ"
SIGNS = "€£¥¢₹₺₽§©®™°±²³µ·¿¡«»×÷−–—‘’“”„•≤≥≠√π"
TEXT = ASCII + LOWER_ACCENTED + UPPER_ACCENTED + SIGNS
CLASSES = "\0" + TEXT + ICON + BAR + GAP + FOREIGN + BARE_I + BARE_L
INDEX = {character: index for index, character in enumerate(CLASSES)}

# The second network adds Cyrillic and Greek. Letters that are drawn alike are one class, the first of their group.
# app/values/scripts.ts has the same groups.
CYRILLIC = "абвгдеёжзийклмнопрстуфхцчшщъыьэюяєіїґўђјљњћџѓѕќ"
GREEK = "αβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώϊϋΐ"
ALIKE = "AАΑ BВΒ CС EЕΕ HНΗ IІΙ JЈ KКΚ MМΜ NΝ OОΟ PРΡ SЅ TТΤ XХΧ YΥ ZΖ ËЁ ÏЇΪ ГΓ ПΠ ФΦ aа cс eе iі jј oоο pр sѕ xх yу ëё ïї óό кκ µμ vν".split()
SHAPE = {letter: group[0] for group in ALIKE for letter in group}
LETTERS = CYRILLIC + CYRILLIC.upper() + GREEK + GREEK[:-1].upper() + "№₴"
SECOND_CLASSES = CLASSES + "".join(dict.fromkeys(SHAPE.get(c, c) for c in LETTERS if SHAPE.get(c, c) not in CLASSES))
SECOND_INDEX = {character: index for index, character in enumerate(SECOND_CLASSES)}
