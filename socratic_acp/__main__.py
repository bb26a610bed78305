from socratic_acp.cli.main import main

main()
