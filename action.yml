name: prml-sym
description: Check the mathematics in Markdown, LaTeX and notebooks, and annotate the steps that do not hold.
inputs:
  paths:
    description: Files and folders to check, one to a line. By default the `paths` setting, or else everything.
    default: ""
  args:
    description: More flags for `prml-sym check`, separated by spaces.
    default: ""
  upload-sarif:
    description: "true to upload the findings to code scanning too. The job needs `security-events: write`."
    default: "false"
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
      id: check
      shell: bash
      env:
        PATHS: ${{ inputs.paths }}
        ARGS: ${{ inputs.args }}
        SARIF: ${{ inputs.upload-sarif }}
      run: |
        set -f
        IFS=$'\n'; paths=($PATHS)
        IFS=$' \t\n'; flags=($ARGS)
        check() { "$RUNNER_TEMP/prml-sym/bin/prml-sym" check "$@" -- "${paths[@]}"; }
        status=0
        check --output-format github "${flags[@]}" || status=$?
        if [ "$SARIF" = true ]; then
          # The verdicts come from the cache this time.
          file="$(mktemp -d "$RUNNER_TEMP/sarif.XXXXXX")/prml-sym.sarif"
          check "${flags[@]}" --output-format sarif --output-file "$file" || status=$(( $? > status ? $? : status ))
          if [ -s "$file" ]; then echo "sarif=$file" >> "$GITHUB_OUTPUT"; fi
        fi
        exit "$status"
    - name: Upload to code scanning
      # Without a status function, this would be skipped exactly when there is a finding.
      if: ${{ !cancelled() && steps.check.outputs.sarif != '' }}
      uses: github/codeql-action/upload-sarif@v3
      with:
        sarif_file: ${{ steps.check.outputs.sarif }}
        category: prml-sym
