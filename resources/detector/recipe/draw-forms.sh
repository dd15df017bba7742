#!/bin/sh
# Draws random forms with Qt, GTK and Swing, COUNT for each look: xvfb-run sh draw-forms.sh FOLDER COUNT
set -eu
folder=$1 count=$2 usr=$DETECTOR_DATA/usr
mkdir -p "$folder"
cat >"$DETECTOR_DATA/fonts.conf" <<END
<fontconfig><include>/etc/fonts/fonts.conf</include><dir>$usr/share/fonts</dir><dir>$usr/share/wine/fonts</dir></fontconfig>
END
export FONTCONFIG_FILE="$DETECTOR_DATA/fonts.conf" XDG_DATA_DIRS="$usr/share:/usr/share" NO_AT_BRIDGE=1
QT_PLUGIN_PATH=$(echo "$usr"/lib/*/qt5/plugins)
export QT_PLUGIN_PATH

for scale in 1 1 1 1 1 1 1 1 1 1.25 1.5 2; do
  QT_QPA_PLATFORM=offscreen QT_SCALE_FACTOR=$scale /usr/bin/python3 qt_forms.py "$folder" "$count"
done
for theme in Adwaita Adwaita Adwaita:dark HighContrast Arc Breeze Greybird Bluebird Materia-compact Numix; do
  GTK_THEME=$theme /usr/bin/python3 gtk_forms.py "$folder" "$count"
done
javac -d "$DETECTOR_DATA" SwingForms.java
metal=javax.swing.plaf.metal.MetalLookAndFeel nimbus=javax.swing.plaf.nimbus.NimbusLookAndFeel
for look in $metal $metal $metal $nimbus $nimbus com.sun.java.swing.plaf.motif.MotifLookAndFeel; do
  /usr/bin/python3 forms.py "$count" | java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -cp "$DETECTOR_DATA" \
    SwingForms "$folder" $look "$usr/share/icons/silk/16x16"
done
