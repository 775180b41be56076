from why_not_mse.command import main

main()
