import sys

from openfang.cli.main import main

sys.exit(main())
