name: prml-sym
description: Check the mathematics in Markdown, LaTeX and notebooks, and annotate the steps that do not hold.
inputs:
  paths:
    description: Files and folders to check, one to a line. By default the `paths` setting, or else everything.
    default: ""
  args:
    description: More flags for `prml-sym check`, separated by spaces.
    default: ""
  python-version:
    description: The Python that runs prml-sym, 3.11 or later.
    default: "3.12"
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: ${{ inputs.python-version }}
        update-environment: false
    - name: Install prml-sym
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      # With -I, a file in the checked repository cannot stand in for a module.
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/prml-sym"
        "$RUNNER_TEMP/prml-sym/bin/pip" install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
    - name: Check
      shell: bash
      env:
        PATHS: ${{ inputs.paths }}
        ARGS: ${{ inputs.args }}
      run: |
        set -f
        IFS=$'\n'; paths=($PATHS)
        IFS=$' \t\n'; flags=($ARGS)
        "$RUNNER_TEMP/prml-sym/bin/prml-sym" check --output-format github "${flags[@]}" -- "${paths[@]}"
