# A software OpenGL driver for the window tests. It is kept apart because it would shadow a GPU's driver.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - mesalib=26
