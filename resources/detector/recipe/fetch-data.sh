#!/bin/sh
# Unpacks fonts, icons, words and toolkit themes into a private folder. Nothing is installed.
set -eu
mkdir -p "$1" && cd "$1"
apt-get download fonts-dejavu-core fonts-liberation2 fonts-crosextra-carlito fonts-open-sans fonts-wine \
  fonts-roboto-unhinted fonts-cantarell fonts-font-awesome fonts-material-design-icons-iconfont famfamfam-silk \
  wamerican greybird-gtk-theme bluebird-gtk-theme numix-gtk-theme materia-gtk-theme breeze-gtk-theme arc-theme \
  qt5-style-plugin-cleanlooks qt5-style-plugin-motif qt5-style-plugin-plastique
for deb in *.deb; do dpkg -x "$deb" . && rm "$deb"; done
