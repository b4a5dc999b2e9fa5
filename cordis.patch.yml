- insert:
    - id: dsh-autoresume
      name: dsh-autoresume
    # It sits on an authorisation path, so turning it on is the user's choice: see docs/review-guard.md.
    - id: dsh-autoresume-review-guard
      name: dsh-autoresume/review-guard
      disabled: true
