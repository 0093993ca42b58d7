from annie.cli.main import main

main()
