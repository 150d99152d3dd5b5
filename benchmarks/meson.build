# Run with: meson test -C build --benchmark --verbose
