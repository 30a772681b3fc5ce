from senseweave.cli.main import main

raise SystemExit(main())
