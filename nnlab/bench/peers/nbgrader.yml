name: nnlab-nbgrader
channels:
  - conda-forge
  - nodefaults
dependencies:
  - nbgrader>=0.9.5
