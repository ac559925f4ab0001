@rem Stands in on Windows for the shell's exec, by which "npm start" lets signals reach the server.
@%*
