# For ./dev pictures, in a prefix of its own.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - libwebp=1.6
