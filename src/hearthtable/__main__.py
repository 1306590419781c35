from hearthtable.cli.main import main

main()
