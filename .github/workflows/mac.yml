name: Mac app

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

jobs:
  drive:
    runs-on: macos-15
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm ci
      - run: npm test
      - name: Build an app that Playwright can attach to
        run: npm run dist -- --dir --inspectable
      - run: ditto release/mac-arm64/Perch.app /Applications/Perch.app
      - name: Drive the tray, each window, an install, a second launch and quitting
        run: npm run test:mac
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: screenshots
          path: release/screenshots

  package:
    needs: drive
    runs-on: macos-15
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm ci
      - name: Build, signed ad hoc
        if: github.ref_type != 'tag'
        run: npm run dist
      - name: Build, signed and notarized
        if: github.ref_type == 'tag'
        env:
          CSC_LINK: ${{ secrets.CSC_LINK }}
          CSC_KEY_PASSWORD: ${{ secrets.CSC_KEY_PASSWORD }}
          APPLE_API_KEY_TEXT: ${{ secrets.APPLE_API_KEY_TEXT }}
          APPLE_API_KEY_ID: ${{ secrets.APPLE_API_KEY_ID }}
          APPLE_API_ISSUER: ${{ secrets.APPLE_API_ISSUER }}
        run: |
          test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
          export APPLE_API_KEY="$RUNNER_TEMP/notary.p8"
          printf '%s' "$APPLE_API_KEY_TEXT" > "$APPLE_API_KEY"
          npm run dist -- --release
      - name: Verify the signatures
        run: |
          for app in release/mac*/Perch.app; do
            codesign --verify --deep --strict --verbose=2 "$app"
            codesign --display --verbose "$app" 2>&1 | grep 'flags=.*runtime'
            if [ "$GITHUB_REF_TYPE" = tag ]; then
              spctl --assess --type execute --verbose "$app"
              xcrun stapler validate "$app"
            fi
          done
      - name: Load SQLite under the signed helper
        run: |
          contents=release/mac-arm64/Perch.app/Contents
          HOME="$(mktemp -d)" ELECTRON_RUN_AS_NODE=1 \
            "$contents/Frameworks/Perch Helper.app/Contents/MacOS/Perch Helper" "$contents/Resources/perch/perch.js" doctor
      - uses: actions/upload-artifact@v4
        with:
          name: disk-images
          path: release/*.dmg
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: disk-images
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" ./*.dmg --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
