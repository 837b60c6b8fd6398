# conda env create -f environment.yml && conda activate threefronts && threefronts serve
name: threefronts
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.21,<0.12
  - babel>=2.16
  - beautifulsoup4>=4.13
  - dacite>=1.9.2,<2
  - defusedxml>=0.7
  - ipykernel>=6.29,<8
  - ipywidgets>=8.1.5,<9
  - jinja2>=3.1
  - jupyterlab>=4.4,<5
  - latex2mathml>=3.77
  - markdown-it-py>=3
  - markupsafe>=3
  - mdit-py-plugins>=0.4
  - nbformat>=5.10
  - nodejs  # for npm, which fetches the static site's runtime
  - openpyxl>=3.1
  - platformdirs>=4
  - psutil>=6
  - pygments>=2.18
  - sympy>=1.14,<2
  - tomli-w>=1.1
  - voila>=0.5.11,<0.6
  - pip>=23
  - pip:
      - .
