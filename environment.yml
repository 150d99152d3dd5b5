# All that building and testing needs, for a machine on which you are not root. ./dev creates it in .conda.
name: fsmbench
channels:
  - conda-forge
dependencies:
  - c-compiler
  - cxx-compiler
  - meson
  - ninja
  - pkg-config
  - python
  - cadical
  - glib >=2.68
  - graphviz
  - sqlite >=3.34
  - yaml
  - zlib
  - expat
  - gnuplot
  - cmocka
  - groff
  - iverilog
  - jsonschema
  - pyyaml
  - scipy
