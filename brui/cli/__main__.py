from brui.cli import main

main()
