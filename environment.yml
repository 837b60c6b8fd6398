# conda env create -f environment.yml && conda activate threefronts && threefronts serve
name: threefronts
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - nodejs  # for npm, which fetches the static site's runtime
  - anywidget>=0.9.21,<0.12
  - babel>=2.16
  - beautifulsoup4>=4.13.1
  - comm>=0.2
  - dacite>=1.9.2,<2
  - defusedxml>=0.7
  - ipykernel>=6.29,<8
  - ipython>=8.12
  - ipywidgets>=8.1.5,<9
  - jinja2>=3.1
  - jupyter_client>=8.6,<9
  - jupyter_core>=5.7.2
  - jupyter_server>=2.14.1,<3
  - jupyterlab>=4.4,<5
  - markupsafe>=3
  - matplotlib-base>=3.8.4
  - nbclient>=0.8
  - nbformat>=5.10
  - openpyxl>=3.1
  - pip>=23.2
  - platformdirs>=4
  - psutil>=6
  - pygments>=2.18
  - pyzmq>=25.1.2
  - sympy>=1.14,<2
  - tomli-w>=1.1
  - tornado>=6.4.1
  - traitlets>=5.14,<6
  - voila>=0.5.11,<0.6
  - pip:
      - dukpy>=0.6,<0.7  # conda-forge has only an older one
      - .
