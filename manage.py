#!/usr/bin/env python
from pitfighter.cli import main

if __name__ == "__main__":
    main()
