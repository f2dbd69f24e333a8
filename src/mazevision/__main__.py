from mazevision.cli import main

raise SystemExit(main())
