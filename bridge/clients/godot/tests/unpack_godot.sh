#!/usr/bin/env bash
# Unpacks Godot from Debian unstable into a folder, and writes FOLDER/godot to start it.
# FOLDER/template is its release template, which runs from wherever it is copied to. That needs patchelf.
# Stable Debian has no Godot 4, and installing unstable's would replace the system's C library.
set -euo pipefail
folder=$(realpath "${1:?usage: unpack_godot.sh FOLDER}")

# The index of packages need not have been fetched for apt to list where it would come from.
mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' 'Identifier: Packages' |
  grep -m1 '/debian/$') || { echo "apt's sources name no Debian mirror" >&2; exit 1; }
keyring=$(grep -rhoE '/[^] ]*debian-archive-keyring\.(gpg|pgp)' /etc/apt/sources.list* | sed -n 1p) || true

mkdir -p "$folder"/{lists/partial,cache/archives/partial,none,root}
: >"$folder/status"
echo "deb ${keyring:+[signed-by=$keyring]} $mirror sid main" >"$folder/sid.list"
apt=(apt-get -qq -o "Dir::Etc::sourcelist=$folder/sid.list" -o "Dir::Etc::sourceparts=$folder/none"
  -o "Dir::State::lists=$folder/lists" -o "Dir::State::status=$folder/status" -o "Dir::Cache=$folder/cache"
  -o Acquire::Languages=none -o "APT::Sandbox::User=$(id -un)")
"${apt[@]}" update
"${apt[@]}" install -dy --no-install-recommends godot godot-template-release libgl1 libglx-mesa0 libgl1-mesa-dri \
  libxcursor1 libxinerama1 libxi6 libxrandr2 libxkbcommon0
for package in "$folder"/cache/archives/*.deb; do dpkg-deb -x "$package" "$folder/root"; done

libraries=$(dirname "$folder"/root/usr/lib/*/libc.so.6)
loader=("$libraries"/ld-linux*)
printf '#!/usr/bin/env bash\nexec %q --library-path %q %q "$@"\n' \
  "${loader[0]}" "$libraries:$libraries/pulseaudio" "$folder/root/usr/bin/godot" >"$folder/godot"
chmod +x "$folder/godot"

# A game finds its pack beside its own executable, so it cannot be started by way of the loader.
patchelf --set-interpreter "${loader[0]}" --force-rpath --set-rpath "$libraries:$libraries/pulseaudio" \
  --output "$folder/template" "$folder/root/usr/bin/godot-template-release"
# PulseAudio looks for this in the system's own folder, unless it is loaded already.
patchelf --add-needed "$(basename "$libraries"/pulseaudio/libpulsecommon-*.so)" "$folder/template"
chmod +x "$folder/template"
