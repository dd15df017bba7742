#!/bin/sh
# Unpacks the training fonts and word lists into a private folder. Nothing is installed.
set -eu
families=$(cat "$(dirname "$0")/web-fonts.txt")
mkdir -p "$1" && cd "$1"
apt-get download fonts-dejavu-core fonts-dejavu-extra fonts-liberation2 fonts-crosextra-carlito \
  fonts-open-sans fonts-noto-core fonts-noto-mono fonts-wine fonts-roboto-unhinted fonts-cantarell \
  fonts-inter fonts-inconsolata fonts-hack fonts-freefont-ttf fonts-urw-base35 fonts-sil-charis \
  fonts-comic-neue fonts-wqy-microhei fonts-font-awesome fonts-material-design-icons-iconfont \
  xfonts-75dpi xfonts-base xfonts-x3270-misc fonts-3270 xfonts-terminus fonts-spleen \
  wamerican wngerman wfrench wspanish \
  hunspell-ru hunspell-uk hunspell-be hunspell-bg hunspell-sr hunspell-el
for deb in *.deb; do dpkg -x "$deb" . && rm "$deb"; done
for family in $families; do
  archive=$(npm pack --silent "@fontsource/$family@5")
  mkdir -p "$family" && tar -xzf "$archive" -C "$family" --wildcards '*-[47]00-normal.woff' && rm "$archive"
done
